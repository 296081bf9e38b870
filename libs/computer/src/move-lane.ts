import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { searchThreads } from './search-threads.js';
import type { MoveSearch } from './worker.js';

/** Two even on one core, since a search cannot be interrupted, and one player's must leave a thread for the others. */
const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));

interface PlayerLine {
  readonly queue: LimitFunction;
  unfinished: number;
}

/** Threads for the computer's moves. Each player has one search in their queue at a time, so players take turns. */
export class MoveLane {
  readonly threads = searchThreads(THREADS);
  private readonly queue = pLimit(THREADS);
  private readonly lines = new Map<string, PlayerLine>();

  /** The search's times count from now. It shares them with the players who wait, and with its player's other games. */
  async run(search: MoveSearch, player: string, signal?: AbortSignal): Promise<number> {
    const line = this.lines.get(player) ?? { queue: pLimit(1), unfinished: 0 };
    const askedAt = performance.now();
    const shareOf = (milliseconds: number): number =>
      (askedAt + milliseconds - performance.now()) /
      line.unfinished /
      (1 + this.queue.pendingCount / THREADS);
    const start = (): Promise<number> =>
      this.threads.run(
        { ...search, usualMs: shareOf(search.usualMs), atMostMs: shareOf(search.atMostMs) },
        { name: 'move', signal },
      ) as Promise<number>;

    this.lines.set(player, line);
    line.unfinished++;
    return line.queue(() =>
      this.queue(start).finally(() => {
        if (--line.unfinished === 0) this.lines.delete(player);
      }),
    );
  }
}
