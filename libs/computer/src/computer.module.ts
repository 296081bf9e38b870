import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { Analyses } from './analyses.js';
import { Opponent } from './opponent.js';
import { SearchPool } from './search-pool.js';
import { SolverQueue } from './solver-queue.js';

@Module({ providers: [SearchPool, SolverQueue, Analyses, Opponent], exports: [SearchPool, SolverQueue] })
export class ComputerModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: ComputerModule, ...(await useCasesBeside(import.meta.url)) };
  }
}
