import { Injectable, type OnApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import pLimit from 'p-limit';
import { Unavailable } from '#http';
import { isSolvable, type Shape } from '#rules';
import { type Judgement, type KeptResults, type Side, UNKNOWN } from '#solver';
import { MoveLane } from './move-lane.js';
import { searchThreads } from './search-threads.js';
import type { MoveSearch, SideSearch } from './worker.js';

export const MAX_QUEUED_COUNTS = 100;
const MAX_QUEUED_ANALYSES = 2;

type Task = 'move' | 'analysis' | 'count';

/** What may take long has threads of its own, so that it makes no other move late. None runs while unused. */
@Injectable()
export class SearchPool implements OnModuleDestroy, OnApplicationShutdown {
  /** How many searches have been asked for. */
  readonly asked: Record<Task, number> = { move: 0, analysis: 0, count: 0 };
  private readonly moves = new MoveLane();
  private readonly perfectMoves = new MoveLane();
  private readonly analyses = searchThreads(1);
  private readonly inOrder = pLimit(1);
  /** Lets one at a time into the lane of the analyses, so that an analysis waits for one at most. */
  private readonly counts = pLimit(1);
  private readonly stopping = new AbortController();
  /** The lane's own figure would include a count, and refuse an analysis for it. */
  private unfinishedAnalyses = 0;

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

  async analyse(shape: Shape, moves: readonly number[]): Promise<Judgement[]> {
    if (!isSolvable(shape)) return moves.map(() => UNKNOWN);
    if (this.unfinishedAnalyses > MAX_QUEUED_ANALYSES)
      throw new Unavailable('This node is busy analysing other games.');
    this.asked.analysis++;
    this.unfinishedAnalyses++;
    try {
      return await this.inOrder(
        () => this.analyses.run({ shape, moves }, { name: 'analysis' }) as Promise<Judgement[]>,
      );
    } finally {
      this.unfinishedAnalyses--;
    }
  }

  /** Nothing, if too many games wait already, or if the node stops first. */
  async keptResults(shape: Shape, moves: readonly number[], side: Side): Promise<KeptResults | undefined> {
    if (this.counts.activeCount + this.counts.pendingCount >= MAX_QUEUED_COUNTS) return undefined;
    this.asked.count++;
    const { signal } = this.stopping;
    const search: SideSearch = { shape, moves, side };
    try {
      return await this.counts(() =>
        this.inOrder(() => this.analyses.run(search, { name: 'count', signal }) as Promise<KeptResults>),
      );
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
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
