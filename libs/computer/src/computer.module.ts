import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { Opponent } from './opponent.js';
import { SearchPool } from './search-pool.js';

@Module({ providers: [SearchPool, Opponent], exports: [SearchPool] })
export class ComputerModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: ComputerModule, ...(await useCasesBeside(import.meta.url)) };
  }
}
