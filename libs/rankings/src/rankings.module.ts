import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { CreateRankings1798156804000 } from './migrations/1798156804000-create-rankings.js';
import { CreateReporting1798156805000 } from './migrations/1798156805000-create-reporting.js';
import { AddHistory1798156815000 } from './migrations/1798156815000-add-history.js';
import { RequireHistory1798156825500 } from './migrations/1798156825500-require-history.js';
import { RankingsProjection } from './projection/rankings.projection.js';
import { DayCounts } from './queries/day-counts.js';
import { Tables } from './queries/tables.js';

export const RANKINGS_SCHEMA: Schema = {
  migrations: [
    CreateRankings1798156804000,
    CreateReporting1798156805000,
    AddHistory1798156815000,
    RequireHistory1798156825500,
  ],
};

@Module({ providers: [RankingsProjection, Tables, DayCounts] })
export class RankingsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: RankingsModule, ...(await useCasesBeside(import.meta.url)) };
  }
}
