import { Controller, Get, Query as QueryString, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { ID_PATTERN, type Ranking, RANKING_SORTS, type RankingSort, rankingTable } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { Endpoint, IsCursor, IsPlayer, IsBoard, IsTime, ListQuery, pageText, Route, sendList } from '#http';
import { PlayerDirectory } from '#players';
import { BOARD, FROM, TO } from '../http/filters.js';
import { RANKING_CSV } from '../http/ranking-csv.js';
import { readRanking } from '../queries/read-ranking.js';

class RankingQuery extends ListQuery {
  @ApiProperty({ description: 'The figure to rank by.', default: 'points' })
  @IsOptional()
  @IsIn(RANKING_SORTS)
  sort?: RankingSort;

  @IsOptional() @IsBoard(BOARD) board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;

  @IsOptional()
  @IsPlayer('The page that has this player (id or name) in its middle. Empty if they are not ranked.')
  around?: string;

  @IsCursor(new RegExp(`^(${RANKING_SORTS.join('|')})_\\d{1,14}_${ID_PATTERN}$`))
  cursor?: string;
}

export class GetRanking extends Query<Projected<Ranking>> {
  constructor(readonly request: RankingQuery) {
    super();
  }
}

@QueryHandler(GetRanking)
export class GetRankingHandler implements IQueryHandler<GetRanking> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ request: { around, ...request } }: GetRanking): Promise<Projected<Ranking>> {
    const centre =
      around === undefined || request.cursor ? undefined : (await this.players.require(around)).id;
    const eventsBehind = await this.projections.untilFresh('rankings');
    return {
      value: await readRanking({ centre, ...request }, this.database.dataSource.manager),
      eventsBehind,
    };
  }
}

@Controller()
export class GetRankingRoute extends Route {
  @Get('v1/rankings')
  @Endpoint({
    summary: 'Read a ranking',
    access: 'reader',
    tag: 'Rankings',
    reply: {
      description: 'Players with a finished, rated game, best first.',
      schema: 'Ranking',
      text: (ranking: Ranking) => pageText(ranking, rankingTable),
      hasCsv: true,
    },
    problems: ['player-not-found'],
    projected: true,
  })
  getRanking(@QueryString() query: RankingQuery, @Res() reply: FastifyReply): Promise<void> {
    return sendList(reply, query, RANKING_CSV, (part) =>
      this.queries.execute(new GetRanking(Object.assign({}, query, part && { ...part, around: undefined }))),
    );
  }
}
