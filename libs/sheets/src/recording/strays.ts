import { Temporal } from 'temporal-polyfill';
import type { FourfoldClient, Game } from '#client';
import { MAX_RECORDS, pagesOf, type RecordedWinner, timeOfId } from '#contract';
import { opponentOf, type Shape } from '#rules';
import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';
import type { Directory } from './entries.js';
import { instantOf } from './order-of-play.js';
import { winnerByMoves } from './winner-by-moves.js';

/** The latest games since the file's first day, recorded or not. */
const MOST_GAMES = 5000;

/** A game with no date is played when it is stored, which is a little after it gets its id. */
const STORING_MS = 60_000;

/** A batch's games get their ids one straight after another. */
const NEIGHBOUR_MS = 10;

const ANY = '*';

/** A recorded game that has no row in the file. */
interface Stray {
  readonly game: Game;
  /** The id of the game that its corrections began with, or its own. */
  readonly origin: string;
  readonly day: string;
  /** A row with a bare date is recorded at noon. */
  readonly isUntimed: boolean;
  readonly isUndated: boolean;
  /** It was entered in one batch with a game that has a row. */
  readonly cameWithFile: boolean;
}

type Fits = (stray: Stray) => boolean;

/** Each is taken for one row at most. */
export class Strays {
  /** Each is under its facts, with its moves and with any. One that counts is also under its pair, either player and its day. */
  private readonly index = new Map<string, Stray[]>();
  private readonly taken = new Set<string>();

  constructor(
    games: readonly Game[],
    known: Findings['known'],
    private readonly directory: Directory,
    private readonly zone: string,
  ) {
    const inFile = new Set(known.values());
    const cameWithFile = enteredWith(inFile);
    const before = new Map(games.map(({ id, corrects }) => [id, corrects]));
    for (const game of games) {
      let origin = game.id;
      for (let id = game.corrects; id; id = before.get(id) ?? null) origin = id;
      if (inFile.has(origin)) continue;

      const time = Temporal.Instant.from(game.createdAt).toZonedDateTimeISO(zone);
      this.add({
        game,
        origin,
        day: time.toPlainDate().toString(),
        isUntimed: time.toPlainTime().equals('12:00'),
        isUndated: Math.abs(Date.parse(game.createdAt) - timeOfId(origin)) < STORING_MS,
        cameWithFile: cameWithFile(origin),
      });
    }
  }

  get isEmpty(): boolean {
    return this.index.size === 0;
  }

  /** One with the row's players, board and winner, and no other moves. */
  takeAlike(row: SheetGame, fits: Fits): Game | undefined {
    return this.take(this.alikeKeys(row), fits);
  }

  allAlike(row: SheetGame): Stray[] {
    return this.alikeKeys(row).flatMap((key) => this.index.get(key) ?? []);
  }

  takeOfBoth(row: SheetGame, fits: Fits): Game | undefined {
    return this.take([pairOf(this.playersOf(row))], fits);
  }

  /** One that is the same but for one of its players. */
  takeOfEither(row: SheetGame, fits: Fits): Game | undefined {
    return this.take(withEitherOpen(this.playersOf(row), row.winner ?? winnerByMoves(row), row), fits);
  }

  /** Those that count, and are not taken. */
  leftOn(day: string): Stray[] {
    return this.index.get(day)?.filter(({ origin }) => !this.taken.has(origin)) ?? [];
  }

  isOfSameTime(row: SheetGame, { game, day, isUndated }: Stray): boolean {
    const { playedAt } = row;
    if (!playedAt || isUndated || !playedAt.includes('T')) return !isUndated && playedAt === day;
    // The days are compared first since that is quick.
    return isNear(playedAt, day) && instantOf(row, this.zone) === Date.parse(game.createdAt);
  }

  private add(stray: Stray): void {
    const { game, day } = stray;
    const { first, result, moves, voided } = game;
    const winner = !result?.winner ? 'draw' : result.winner === first ? 'first' : 'second';
    const players = [first, opponentOf(first)].map((color) => game.players[color]?.id ?? '');
    const facts = factsOf(players, winner, game);
    const keys = [facts + moves.join(), facts + ANY];
    if (!voided) keys.push(pairOf(players), ...withEitherOpen(players, winner, game), day);

    for (const key of keys) {
      const alike = this.index.get(key) ?? [];
      alike.push(stray);
      this.index.set(key, alike);
    }
  }

  private take(keys: readonly string[], fits: Fits): Game | undefined {
    const match = keys
      .map((key) => this.index.get(key)?.find((stray) => !this.taken.has(stray.origin) && fits(stray)))
      .find(Boolean);
    if (match) this.taken.add(match.origin);
    return match?.game;
  }

  private alikeKeys(row: SheetGame): string[] {
    const facts = factsOf(this.playersOf(row), row.winner ?? winnerByMoves(row), row);
    return (row.moves.length > 0 ? [row.moves.join(), ''] : [ANY]).map((moves) => facts + moves);
  }

  private playersOf({ first, second }: SheetGame): string[] {
    return [first, second].map((name) => this.directory.get(name)?.player?.id ?? name);
  }
}

/** As it is written, or empty. */
export function dayOf({ playedAt = '' }: SheetGame): string {
  return playedAt.slice(0, 10);
}

/** In some zone, the time is on that day. */
export function isNear(playedAt: string, day: string): boolean {
  return Math.abs(Date.parse(playedAt.slice(0, 10)) - Date.parse(day)) <= 86_400_000;
}

/** With the mistakes that corrections have replaced, since a row may still say one. The server compares a tournament's. */
export async function recordedSince(reader: FourfoldClient, rows: readonly SheetGame[]): Promise<Game[]> {
  const firstDay = rows.map(dayOf).reduce((a, b) => (a < b ? a : b));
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

/** Gives a test of whether a game was entered in one batch with any of these. */
export function enteredWith(gameIds: Iterable<string>): (gameId: string) => boolean {
  const slotOf = (gameId: string): number => Math.floor(timeOfId(gameId) / NEIGHBOUR_MS);
  const slots = new Set([...gameIds].map(slotOf));
  return (gameId) => [-1, 0, 1].some((step) => slots.has(slotOf(gameId) + step));
}

function factsOf(
  players: readonly string[],
  winner: RecordedWinner | undefined,
  { columns, rows, connect }: Shape,
): string {
  return JSON.stringify([...players, winner, columns, rows, connect]);
}

function withEitherOpen(
  [first = '', second = '']: readonly string[],
  winner: RecordedWinner | undefined,
  game: Game | SheetGame,
): string[] {
  return [factsOf([first, ANY], winner, game), factsOf([ANY, second], winner, game)].map(
    (facts) => facts + game.moves.join(),
  );
}

function pairOf(players: readonly string[]): string {
  return [...players].sort().join();
}
