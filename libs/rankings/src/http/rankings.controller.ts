import { Controller, Get, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import type { FastifyReply } from 'fastify';
import { type Ranking, rankingTable } from '#contract';
import { Endpoint, pageText, withStaleness } from '#http';
import { GetRanking } from '../queries/get-ranking.js';
import { RankingDto, RankingQuery } from './ranking.dto.js';

@Controller('v1/rankings')
export class RankingsController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Endpoint({
    summary: 'Read the ranking',
    access: 'reader',
    reply: {
      description: 'Players with a finished, rated game, most points first.',
      type: RankingDto,
      text: (ranking: Ranking) => pageText(ranking, rankingTable),
    },
    projected: true,
  })
  async getRanking(
    @Query() page: RankingQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Ranking> {
    return withStaleness(reply, await this.queries.execute(new GetRanking(page)));
  }
}
