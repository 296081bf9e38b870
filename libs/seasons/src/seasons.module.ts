import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { ReportSeasons1798156865000 } from './migrations/1798156865000-report-seasons.js';
import { SeasonRepository } from './season.repository.js';

export const SEASONS_SCHEMA: Schema = { migrations: [ReportSeasons1798156865000] };

@Module({ providers: [SeasonRepository], exports: [SeasonRepository] })
export class SeasonsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: SeasonsModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
