import { giveWay } from '#event-store';
import { afterOutcome, NO_GAMES } from '../standing.js';
import { type Game, isAmong, outcomeFor, type Seat, seatOf } from './game.js';
import type { History } from './history.js';
import type { RatedGames } from './rated-games.js';
import { Table, type TableFilter } from './table.js';

interface Source {
  readonly history: History;
  readonly position: number;
  /** A fold that is that of the position, at least as far as this game. */
  readonly foldUpTo: (game: Game) => Promise<RatedGames>;
}

/** These players' lines of the club's table. It reads only their own games, and takes their ratings from the fold. */
export async function membersTable(
  members: Iterable<string>,
  filter: TableFilter,
  { history, position, foldUpTo }: Source,
  gone?: AbortSignal,
): Promise<Table> {
  const { players, board, from, to, points } = filter;
  const [start, end] = [from ? Date.parse(from) : -Infinity, to ? Date.parse(to) : Infinity];
  const table = new Table(filter);

  for (const id of members) {
    const games = history
      .gamesOf(id, position)
      .filter((game) => game.playedAt < end && isAmong(players, game));
    const tally = games
      .filter((game) => game.playedAt >= start && (board ?? game.board) === game.board)
      .reduce((sum, game) => afterOutcome(sum, outcomeFor(game, seatOf(game, id) as Seat), points), NO_GAMES);
    const last = games.at(-1);
    if (last && tally !== NO_GAMES) {
      const fold = await foldUpTo(last);
      table.put(id, tally, fold.rating(fold.indexOf(last), 'after', seatOf(last, id) as Seat));
    }
    await giveWay();
    gone?.throwIfAborted();
  }
  return table;
}
