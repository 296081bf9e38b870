import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { Schema } from '#database';
import { EventStoreModule } from '#event-store';
import { RankingsController } from './http/rankings.controller.js';
import { CreateStandings1798156804000 } from './migrations/1798156804000-create-standings.js';
import { RankingsProjection } from './projection/rankings.projection.js';
import { StandingRow } from './projection/standing.entity.js';
import { GetRankingHandler } from './queries/get-ranking.js';

export const RANKINGS_SCHEMA: Schema = {
  entities: [StandingRow],
  migrations: [CreateStandings1798156804000],
};

@Module({
  imports: [EventStoreModule, TypeOrmModule.forFeature([StandingRow])],
  controllers: [RankingsController],
  providers: [RankingsProjection, GetRankingHandler],
})
export class RankingsModule {}
