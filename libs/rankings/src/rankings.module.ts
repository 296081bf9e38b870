import { Module } from '@nestjs/common';
import type { Schema } from '#database';
import { PlayerFiguresController } from './http/player-figures.controller.js';
import { RankingsController } from './http/rankings.controller.js';
import { CreateRankings1798156804000 } from './migrations/1798156804000-create-rankings.js';
import { CreateReporting1798156805000 } from './migrations/1798156805000-create-reporting.js';
import { RankingsProjection } from './projection/rankings.projection.js';
import { GetHeadToHeadHandler } from './queries/get-head-to-head.js';
import { GetPlayerStatsHandler } from './queries/get-player-stats.js';
import { GetRankingHandler } from './queries/get-ranking.js';
import { GetReportHandler } from './queries/get-report.js';
import { ListRatingsHandler } from './queries/list-ratings.js';

export const RANKINGS_SCHEMA: Schema = {
  migrations: [CreateRankings1798156804000, CreateReporting1798156805000],
};

const queries = [
  GetRankingHandler,
  GetReportHandler,
  GetPlayerStatsHandler,
  ListRatingsHandler,
  GetHeadToHeadHandler,
];

@Module({
  controllers: [RankingsController, PlayerFiguresController],
  providers: [RankingsProjection, ...queries],
})
export class RankingsModule {}
