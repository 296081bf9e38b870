import type { Rating } from '../standing.js';
import { History } from './history.js';
import { RatedGames } from './rated-games.js';

/** The rated games that count as of a position. */
export interface Snapshot {
  readonly history: History;
  readonly position: number;
  readonly games: RatedGames;
}

/** A history, and the fold of its latest position. */
export class Ledger {
  readonly history = new History();
  private latest: Snapshot = { history: this.history, position: 0, games: new RatedGames() };
  private readonly ratings = new Map<string, Rating>();

  /** Folds again from the earliest game that the facts added since have changed, once for them all. One call at a time. */
  async fold(): Promise<Snapshot> {
    const { history, games, position: before } = this.latest;
    const position = history.end?.position ?? 0;
    if (position === before) return this.latest;

    await history.sort();
    const from = history.earliestChange(before, position);
    const folded = from ? await games.from(from, history.counted(position, from), this.ratings) : games;
    return (this.latest = { history, position, games: folded });
  }
}

/** The same fold, backwards in the log: as of an earlier position. */
export async function gamesAsOf(position: number, later: Snapshot, gone?: AbortSignal): Promise<RatedGames> {
  const { history, games } = later;
  const from = history.earliestChange(position, later.position);
  return from
    ? games.from(from, history.counted(position, from), await games.latestRatings(gone), gone)
    : games;
}
