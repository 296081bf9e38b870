import { Controller, Get, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import type { FastifyReply } from 'fastify';
import { type Ranking, rankingTable, type Report } from '#contract';
import { Endpoint, pageText, sendList, withStaleness } from '#http';
import { GetRanking } from '../queries/get-ranking.js';
import { GetReport } from '../queries/get-report.js';
import { RANKING_CSV } from './ranking-csv.js';
import { RankingQuery, ReportQuery } from './request.dto.js';

@Controller('v1')
export class RankingsController {
  constructor(private readonly queries: QueryBus) {}

  @Get('rankings')
  @Endpoint({
    summary: 'Read a ranking',
    access: 'reader',
    reply: {
      description: 'Players with a finished, rated game, best first.',
      schema: 'Ranking',
      text: (ranking: Ranking) => pageText(ranking, rankingTable),
      hasCsv: true,
    },
    problems: ['player-not-found'],
    projected: true,
  })
  getRanking(@Query() query: RankingQuery, @Res() reply: FastifyReply): Promise<void> {
    return sendList(reply, query, RANKING_CSV, (part) =>
      this.queries.execute(new GetRanking(Object.assign({}, query, part && { ...part, around: undefined }))),
    );
  }

  @Get('stats')
  @Endpoint({
    summary: 'Report on games by day and by opening',
    access: 'reader',
    reply: { description: 'Every day of the period, and every column that opened a game.', schema: 'Report' },
    projected: true,
  })
  async getReport(
    @Query() filter: ReportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Report> {
    return withStaleness(reply, await this.queries.execute(new GetReport(filter)));
  }
}
