import { Injectable, type OnApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import type { Judgement, KeptResults } from '#solver';
import { MoveLane } from './move-lane.js';
import { searchThreads } from './search-threads.js';
import type { MoveSearch, Search, SideSearch } from './worker.js';

type Task = 'move' | 'analysis' | 'count';

/** What may take long has threads of its own, so that it makes no other move late. None runs while unused. */
@Injectable()
export class SearchPool implements OnModuleDestroy, OnApplicationShutdown {
  /** How many searches have been asked for. */
  readonly asked: Record<Task, number> = { move: 0, analysis: 0, count: 0 };
  private readonly moves = new MoveLane();
  private readonly perfectMoves = new MoveLane();
  /** The `SolverQueue` gives it one search at a time. To abort one ends the thread, and the next starts another. */
  private readonly analyses = searchThreads(1);
  private readonly stopping = new AbortController();

  /** The column to play against this player. Nothing, if the node stops first. */
  async move(search: MoveSearch, player: string): Promise<number | undefined> {
    const [lane, signal] =
      search.level === 'perfect' ? [this.perfectMoves, this.stopping.signal] : [this.moves];
    this.asked.move++;
    try {
      return await lane.run(search, player, signal);
    } catch (error) {
      if (signal?.aborted) return undefined;
      throw error;
    }
  }

  analyse(search: Search, signal: AbortSignal): Promise<Judgement[]> {
    this.asked.analysis++;
    return this.analyses.run(search, { name: 'analysis', signal }) as Promise<Judgement[]>;
  }

  keptResults(search: SideSearch, signal: AbortSignal): Promise<KeptResults> {
    this.asked.count++;
    return this.analyses.run(search, { name: 'count', signal }) as Promise<KeptResults>;
  }

  /** A stop waits for the moves that are being thought about, and those of `perfect` have no bound. */
  onModuleDestroy(): void {
    this.stopping.abort();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(
      [this.moves.threads, this.perfectMoves.threads, this.analyses].map((threads) => threads.destroy()),
    );
  }
}
