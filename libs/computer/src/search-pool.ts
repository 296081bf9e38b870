import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import { Unavailable } from '#http';
import type { Shape } from '#rules';
import { fitsBitboard, type Judgement, type Level, UNKNOWN } from '#solver';
import type { MoveSearch, Search } from './worker.js';

export const MAX_QUEUED_MOVES = 200;
const MAX_QUEUED_ANALYSES = 2;
const ANALYSIS_MS = 2500;

/** Piscina's own queue can let a later task go first, and an earlier one miss its time. */
class Lane {
  readonly queue: LimitFunction;
  readonly threads: Piscina;

  constructor(name: 'move' | 'analysis', maxThreads: number) {
    // A worker needs the compiled file, also when this module runs from source in a test.
    const filename = createRequire(import.meta.url).resolve('#search-worker');
    this.threads = new Piscina({
      filename,
      name,
      minThreads: 0,
      maxThreads,
      idleTimeout: 60_000,
      recordTiming: false,
    });
    this.queue = pLimit(maxThreads);
  }

  /** The task is made when its turn comes. */
  run<Result>(task: () => Search): Promise<Result> {
    return this.queue(() => this.threads.run(task()) as Promise<Result>);
  }
}

/** Moves and analyses have threads of their own, so that no analysis makes the computer late. None runs while unused. */
@Injectable()
export class SearchPool implements OnApplicationShutdown {
  private readonly moves = new Lane('move', Math.min(4, Math.max(1, availableParallelism() - 1)));
  private readonly analyses = new Lane('analysis', 1);

  /** Games that wait together share the time. The caller keeps them to `MAX_QUEUED_MOVES`. */
  move(shape: Shape, moves: readonly number[], level: Level, withinMs: number): Promise<number> {
    const { queue } = this.moves;
    const deadline = performance.now() + withinMs;
    return this.moves.run((): MoveSearch => {
      const share = (deadline - performance.now()) / (1 + queue.pendingCount / queue.concurrency);
      return { shape, moves, level, budgetMs: share };
    });
  }

  async analyse(shape: Shape, moves: readonly number[]): Promise<Judgement[]> {
    if (!fitsBitboard(shape)) return moves.map(() => UNKNOWN);
    if (this.analyses.queue.pendingCount >= MAX_QUEUED_ANALYSES)
      throw new Unavailable('This node is busy analysing other games.');
    return this.analyses.run(() => ({ shape, moves, budgetMs: ANALYSIS_MS }));
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.moves.threads.destroy(), this.analyses.threads.destroy()]);
  }
}
