import { Injectable, type OnApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import { Unavailable } from '#http';
import { isSolvable, type Shape } from '#rules';
import { type Judgement, type KeptResults, type Level, type Side, UNKNOWN } from '#solver';
import type { MoveSearch, Search, SideSearch } from './worker.js';

export const MAX_QUEUED_MOVES = 200;
export const MAX_QUEUED_COUNTS = 100;
const MAX_QUEUED_ANALYSES = 2;
const MOVE_THREADS = Math.min(4, Math.max(1, availableParallelism() - 1));

export interface ThinkingTime {
  readonly usualMs: number;
  /** For `perfect`, where it must. */
  readonly atMostMs: number;
}

type Task = 'move' | 'analysis' | 'count';

/** Piscina's own queue can let a later task go first, and an earlier one miss its time. */
class Lane {
  readonly queue: LimitFunction;
  readonly threads: Piscina;

  constructor(maxThreads: number) {
    // A worker needs the compiled file, also when this module runs from source in a test.
    const filename = createRequire(import.meta.url).resolve('#search-worker');
    this.threads = new Piscina({
      filename,
      minThreads: 0,
      maxThreads,
      idleTimeout: 60_000,
      recordTiming: false,
    });
    this.queue = pLimit(maxThreads);
  }

  /** The task is made when its turn comes. */
  run<Result>(name: Task, task: () => Search, signal?: AbortSignal): Promise<Result> {
    return this.queue(() => this.threads.run(task(), { name, signal }) as Promise<Result>);
  }
}

/** What may take long has threads of its own, so that it makes no other move late. None runs while unused. */
@Injectable()
export class SearchPool implements OnModuleDestroy, OnApplicationShutdown {
  /** How many searches have been asked for. */
  readonly asked: Record<Task, number> = { move: 0, analysis: 0, count: 0 };
  private readonly moves = new Lane(MOVE_THREADS);
  private readonly perfectMoves = new Lane(MOVE_THREADS);
  private readonly analyses = new Lane(1);
  /** Lets one at a time into the lane of the analyses, so that an analysis waits for one at most. */
  private readonly counts = pLimit(1);
  private readonly stopping = new AbortController();
  /** The lane's own figure would include a count, and refuse an analysis for it. */
  private unfinishedAnalyses = 0;

  /** Games that wait together share the time. The caller keeps them to `MAX_QUEUED_MOVES`. Nothing, if the node stops first. */
  async move(
    shape: Shape,
    moves: readonly number[],
    level: Level,
    time: ThinkingTime,
  ): Promise<number | undefined> {
    const [lane, signal] = level === 'perfect' ? [this.perfectMoves, this.stopping.signal] : [this.moves];
    this.asked.move++;
    const askedAt = performance.now();
    const search = (): MoveSearch => {
      const shareOf = (milliseconds: number): number =>
        (askedAt + milliseconds - performance.now()) / (1 + lane.queue.pendingCount / lane.queue.concurrency);
      return { shape, moves, level, usualMs: shareOf(time.usualMs), atMostMs: shareOf(time.atMostMs) };
    };
    try {
      return await lane.run<number>('move', search, signal);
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
      return await this.analyses.run('analysis', () => ({ shape, moves }));
    } finally {
      this.unfinishedAnalyses--;
    }
  }

  /** Nothing, if too many games wait already, or if the node stops first. */
  async keptResults(shape: Shape, moves: readonly number[], side: Side): Promise<KeptResults | undefined> {
    if (this.counts.activeCount + this.counts.pendingCount >= MAX_QUEUED_COUNTS) return undefined;
    this.asked.count++;
    const { signal } = this.stopping;
    const search = (): SideSearch => ({ shape, moves, side });
    try {
      return await this.counts(() => this.analyses.run<KeptResults>('count', search, signal));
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
    await Promise.all([this.moves, this.perfectMoves, this.analyses].map(({ threads }) => threads.destroy()));
  }
}
