import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { SeasonRepository } from './season.repository.js';

@Module({ providers: [SeasonRepository], exports: [SeasonRepository] })
export class SeasonsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: SeasonsModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
