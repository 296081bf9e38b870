import type { Outcome, RankingSort } from '#contract';
import type { Database } from '#database';
import { giveWay } from '#event-store';
import { isProvisional } from '../figures.js';
import { ALL_BOARDS } from '../projection/history-rows.js';
import { sortInTurns } from '../ranks.js';
import { afterOutcome, NO_GAMES, type Tally } from '../standing.js';
import { type CountedGame, CountedGames, FOR_OPPONENT } from './counted-games.js';
import { byRank, type Entry, type PlayerFigures } from './entry.js';
import { changedBetween, figuresAt, PLAYERS_A_SLICE, playersOn } from './history.js';
import type { Moment } from './moment.js';
import type { Filter } from './result-filter.js';

export interface TableFilter extends Filter {
  readonly sort: RankingSort;
  readonly provisional: boolean;
}

/** A whole ranking, best first. */
export interface Table {
  readonly moment: Moment;
  readonly entries: readonly Entry[];
}

export async function countTable(
  database: Database,
  filter: TableFilter,
  moment: Moment,
  gone: AbortSignal,
): Promise<Table> {
  const entries: Entry[] = [];
  const slices = isInHistory(filter)
    ? fromHistory(database, filter, moment)
    : fromResults(database, filter, moment, gone);
  for await (const figures of slices) {
    gone.throwIfAborted();
    entries.push(...entriesOf(figures, filter));
  }
  return { moment, entries: await sortInTurns(entries, byRank) };
}

/** Reads again only the players who have changed. Nothing, if they are many, or if the table is of a period. */
export async function updateTable(
  database: Database,
  known: Table,
  filter: TableFilter,
  moment: Moment,
): Promise<Table | undefined> {
  const changed = isInHistory(filter) && (await changedBetween(database, known.moment, moment));
  if (!changed) return undefined;

  const figures = await figuresAt(database, [...changed], filter.board ?? ALL_BOARDS, moment);
  const unchanged = known.entries.filter(({ id }) => !changed.has(id));
  return { moment, entries: unchanged.concat(entriesOf(figures, filter)).sort(byRank) };
}

async function* fromHistory(
  database: Database,
  { board = ALL_BOARDS }: Filter,
  moment: Moment,
): AsyncGenerator<PlayerFigures[]> {
  for await (const ids of playersOn(database, board)) yield figuresAt(database, ids, board, moment);
}

async function* fromResults(
  database: Database,
  filter: Filter,
  moment: Moment,
  gone: AbortSignal,
): AsyncGenerator<PlayerFigures[]> {
  const tallies = await talliesOf(new CountedGames(database, filter, moment.position).all(), gone);
  for (const ids = [...tallies.keys()]; ids.length > 0;) {
    const figures = await figuresAt(database, ids.splice(-PLAYERS_A_SLICE), ALL_BOARDS, moment);
    yield figures.map((overall) => Object.assign(overall, tallies.get(overall.id)));
  }
}

/** History has every player's figures for all time, and none for a period. */
function isInHistory({ from, to }: Filter): boolean {
  return !from && !to;
}

function entriesOf(players: readonly PlayerFigures[], { sort, provisional }: TableFilter): Entry[] {
  return players
    .filter(
      (player) => player.wins + player.draws + player.losses > 0 && (provisional || !isProvisional(player)),
    )
    .map((player) =>
      Object.assign(player, { score: sort === 'rating' ? player.ratingTenths : player[sort] }),
    );
}

/** Games come by their time, and a streak goes by their order in the log. */
async function talliesOf(
  slices: AsyncIterable<CountedGame[]>,
  gone: AbortSignal,
): Promise<Map<string, Tally>> {
  const outcomes = new Map<string, [position: number, Outcome][]>();
  function note(playerId: string, game: [number, Outcome]): void {
    if (!outcomes.get(playerId)?.push(game)) outcomes.set(playerId, [game]);
  }
  for await (const games of slices) {
    gone.throwIfAborted();
    for (const [position, playerId, opponentId, outcome] of games) {
      note(playerId, [position, outcome]);
      note(opponentId, [position, FOR_OPPONENT[outcome]]);
    }
  }

  const tallies = new Map<string, Tally>();
  for (const [playerId, games] of outcomes) {
    games.sort(([a], [b]) => a - b);
    tallies.set(
      playerId,
      games.reduce((tally, [, outcome]) => afterOutcome(tally, outcome), NO_GAMES),
    );
    await giveWay();
  }
  return tallies;
}
