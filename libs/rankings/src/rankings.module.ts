import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { FreshRankings } from './fresh-rankings.js';
import { CreateRankings1798156804000 } from './migrations/1798156804000-create-rankings.js';
import { CreateReporting1798156805000 } from './migrations/1798156805000-create-reporting.js';
import { AddHistory1798156815000 } from './migrations/1798156815000-add-history.js';
import { RequireHistory1798156825500 } from './migrations/1798156825500-require-history.js';
import { FoldRankings1798156840000 } from './migrations/1798156840000-fold-rankings.js';
import { ReportMerges1798156846000 } from './migrations/1798156846000-report-merges.js';
import { RankBotsApart1798156857000 } from './migrations/1798156857000-rank-bots-apart.js';
import { IdentifyRatedRows1798156874000 } from './migrations/1798156874000-identify-rated-rows.js';
import { RankingsProjection } from './projection/rankings.projection.js';
import { Rankings } from './rankings.js';
import { SqlViews } from './views/sql-views.js';

export const RANKINGS_SCHEMA: Schema = {
  migrations: [
    CreateRankings1798156804000,
    CreateReporting1798156805000,
    AddHistory1798156815000,
    RequireHistory1798156825500,
    FoldRankings1798156840000,
    ReportMerges1798156846000,
    RankBotsApart1798156857000,
    IdentifyRatedRows1798156874000,
  ],
};

@Module({ providers: [RankingsProjection, Rankings, SqlViews, FreshRankings] })
export class RankingsModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: RankingsModule, ...(await useCasesBeside(import.meta.url)) };
  }
}
