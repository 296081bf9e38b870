import { Temporal } from 'temporal-polyfill';
import type { FourfoldClient, Game } from '#client';
import { MAX_RECORDS, pagesOf, type RecordedWinner } from '#contract';
import { opponentOf, type Shape } from '#rules';
import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';
import type { Directory } from './entries.js';
import { instantOf } from './order-of-play.js';
import { tournamentRows } from './tournament-rows.js';
import { enteredAt } from './undated.js';
import { winnerByMoves } from './winner-by-moves.js';

/** The latest games since the file's first day, recorded or not. */
const MOST_GAMES = 5000;

/** A game with no date is played when it is stored, which is a little after it gets its id. */
const STORING_MS = 60_000;

/** A batch's games get their ids one straight after another. */
const NEIGHBOUR_MS = 10;

const ANY_MOVES = '*';

interface Lookalikes {
  /** Rows that say what a game of their date was corrected to, with its id. */
  readonly corrected: Map<SheetGame, string>;
  /** With the reason. */
  readonly inDoubt: Map<SheetGame, string>;
}

interface Stored {
  readonly game: Game;
  /** The id of the game that its corrections began with, or its own. */
  readonly origin: string;
  readonly day: string;
  readonly isUndated: boolean;
}

/**
 * The new rows that may be recorded already under another reference, or none: with no date, by hand, by a correction, or before the row was changed.
 * A recorded game is one row's at most, and one that has its own row is no other's. The rows must have no other fault.
 */
export async function findLookalikes(
  reader: FourfoldClient,
  findings: Findings,
  directory: Directory,
  zone = 'UTC',
): Promise<Lookalikes> {
  const [{ fresh, known }, { same }] = [findings, tournamentRows(findings)];
  const found: Lookalikes = { corrected: new Map(), inDoubt: new Map() };
  const idOf = (name: string): string | undefined => directory.get(name)?.player?.id;
  const rows = [...fresh.keys()].filter(
    (row) => !row.id && idOf(row.first) && idOf(row.second) && !same.has(row),
  );
  if (rows.length === 0) return found;

  const taken = new Set(known.values());
  const byFacts = indexed(await recordedSince(reader, [...rows, ...known.keys()]), taken, zone);
  if (byFacts.size === 0) return found;

  function take(row: SheetGame, fits: (stored: Stored) => boolean): Game | undefined {
    const facts = factsOf(idOf(row.first), idOf(row.second), row.winner ?? winnerByMoves(row), row);
    const keys = (row.moves.length > 0 ? [row.moves.join(), ''] : [ANY_MOVES]).map((moves) => facts + moves);
    return takeUnder(keys, fits);
  }

  function takeUnder(keys: readonly string[], fits: (stored: Stored) => boolean): Game | undefined {
    const match = keys
      .map((key) => byFacts.get(key)?.find((one) => !taken.has(one.origin) && fits(one)))
      .find(Boolean);
    if (match) taken.add(match.origin);
    return match?.game;
  }

  const rest = rows.filter((row) => {
    const game = take(row, (stored) => isOfSameTime(row, stored, zone));
    if (game?.corrects && !game.voided) found.corrected.set(row, game.id);
    else if (game) found.inDoubt.set(row, 'The same game is recorded already for that day.');
    return !game;
  });
  for (const row of rest) {
    const { playedAt } = row;
    if (playedAt && take(row, ({ isUndated, day }) => isUndated && playedAt.slice(0, 10) <= day))
      found.inDoubt.set(row, 'The same game was recorded with no date.');
    // The row may have been recorded in another zone, which its reference does not hold.
    else if (
      playedAt?.includes('T') &&
      take(row, ({ game, day }) => game.corrects !== null && isNear(playedAt, day))
    )
      found.inDoubt.set(row, 'A game of about that time was corrected to the same.');
    else if (!playedAt && take(row, ({ isUndated, game }) => isUndated && game.corrects !== null))
      found.inDoubt.set(row, 'It has no date, and a recorded game was corrected to the same.');
  }

  const isFromFile = enteredWith(known.values());
  for (const row of rest.filter((one) => !found.inDoubt.has(one))) {
    const withOtherPlay = takeUnder([pairOf(idOf(row.first), idOf(row.second))], (stored) =>
      row.playedAt ? isOfSameTime(row, stored, zone) : stored.isUndated && isFromFile(stored.origin),
    );
    const changed = withOtherPlay ?? take(row, ({ game, origin }) => !game.voided && isFromFile(origin));
    if (changed)
      found.inDoubt.set(
        row,
        `If this row was changed, first correct or void game ${changed.id}. It has the same players, and no row here.`,
      );
  }
  return found;
}

/** Gives a test of whether a game was entered in one batch with any of these. */
function enteredWith(gameIds: Iterable<string>): (gameId: string) => boolean {
  const slotOf = (gameId: string): number => Math.floor(enteredAt(gameId) / NEIGHBOUR_MS);
  const slots = new Set([...gameIds].map(slotOf));
  return (gameId) => [-1, 0, 1].some((step) => slots.has(slotOf(gameId) + step));
}

function isOfSameTime(row: SheetGame, { game, day, isUndated }: Stored, zone: string): boolean {
  const { playedAt } = row;
  if (!playedAt || isUndated || !playedAt.includes('T')) return !isUndated && playedAt === day;
  // The days are compared first since that is quick.
  return isNear(playedAt, day) && instantOf(row, zone) === Date.parse(game.createdAt);
}

/** In some zone, the time is on that day. */
function isNear(playedAt: string, day: string): boolean {
  return Math.abs(Date.parse(playedAt.slice(0, 10)) - Date.parse(day)) <= 86_400_000;
}

/** With the mistakes that corrections have replaced, since a row may still say one. The server compares a tournament's. */
async function recordedSince(reader: FourfoldClient, rows: readonly SheetGame[]): Promise<Game[]> {
  const firstDay = rows.map(({ playedAt = '' }) => playedAt.slice(0, 10)).reduce((a, b) => (a < b ? a : b));
  // A day earlier, for any zone.
  const from = firstDay ? Temporal.PlainDate.from(firstDay).subtract({ days: 1 }).toString() : undefined;
  const games: Game[] = [];
  let seen = 0;
  for await (const { items } of pagesOf((cursor) => reader.games({ from, limit: MAX_RECORDS, cursor }))) {
    games.push(
      ...items.filter(
        ({ recorded, tournamentId, voided, correctedBy }) =>
          recorded && !tournamentId && (!voided || correctedBy),
      ),
    );
    if ((seen += items.length) >= MOST_GAMES) break;
  }
  return games;
}

/** Those that have no row of their own, each under its moves, under `ANY_MOVES` and, if it counts, under its pair. */
function indexed(games: readonly Game[], inFile: ReadonlySet<string>, zone: string): Map<string, Stored[]> {
  const before = new Map(games.map(({ id, corrects }) => [id, corrects]));
  const byFacts = new Map<string, Stored[]>();
  for (const game of games) {
    let origin = game.id;
    for (let id = game.corrects; id; id = before.get(id) ?? null) origin = id;
    if (inFile.has(origin)) continue;

    const { players, first, result, moves, createdAt } = game;
    const stored = {
      game,
      origin,
      day: Temporal.Instant.from(createdAt).toZonedDateTimeISO(zone).toPlainDate().toString(),
      isUndated: Math.abs(Date.parse(createdAt) - enteredAt(origin)) < STORING_MS,
    };
    const winner = !result?.winner ? 'draw' : result.winner === first ? 'first' : 'second';
    const [one, other] = [players[first]?.id, players[opponentOf(first)]?.id];
    const facts = factsOf(one, other, winner, game);
    for (const key of [
      facts + moves.join(),
      facts + ANY_MOVES,
      ...(game.voided ? [] : [pairOf(one, other)]),
    ]) {
      const alike = byFacts.get(key) ?? [];
      alike.push(stored);
      byFacts.set(key, alike);
    }
  }
  return byFacts;
}

function factsOf(
  first: string | undefined,
  second: string | undefined,
  winner: RecordedWinner | undefined,
  { columns, rows, connect }: Shape,
): string {
  return JSON.stringify([first, second, winner, columns, rows, connect]);
}

function pairOf(...playerIds: (string | undefined)[]): string {
  return playerIds.sort().join();
}

export function takeAsKnown(findings: Findings, rows: ReadonlyMap<SheetGame, string>): void {
  for (const [row, id] of rows) {
    findings.fresh.delete(row);
    findings.ambiguous.delete(row);
    findings.known.set(row, id);
  }
}
