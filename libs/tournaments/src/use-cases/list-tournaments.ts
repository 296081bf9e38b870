import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import { type Page, type Tournament, TOURNAMENT_STATUSES, type TournamentStatus } from '#contract';
import type { Projected } from '#event-store';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, Route, toPage } from '#http';
import { TournamentList } from '../projection/tournament-list.js';
import { TournamentViews } from '../tournament-views.js';

class TournamentListQuery extends PageQuery {
  @ApiProperty({ description: 'Only tournaments in this state.' })
  @IsOptional()
  @IsIn(TOURNAMENT_STATUSES)
  status?: TournamentStatus;

  @IsCursor(ID_CURSOR) cursor?: string;
}

export class ListTournaments extends Query<Projected<Page<Tournament>>> {
  constructor(readonly filter: TournamentListQuery) {
    super();
  }
}

@QueryHandler(ListTournaments)
export class ListTournamentsHandler implements IQueryHandler<ListTournaments> {
  constructor(
    private readonly list: TournamentList,
    private readonly views: TournamentViews,
  ) {}

  async execute({
    filter: { status, cursor, limit },
  }: ListTournaments): Promise<Projected<Page<Tournament>>> {
    const { value, eventsBehind } = await this.list.page(status, cursor, limit + 1);
    return { value: toPage(await this.views.named(value), limit, ({ id }) => id), eventsBehind };
  }
}

@Controller()
export class ListTournamentsRoute extends Route {
  @Get('v1/tournaments')
  @Endpoint({
    summary: 'List tournaments',
    access: 'reader',
    tag: 'Tournaments',
    reply: { description: 'Tournaments, the last created first.', schema: 'TournamentPage' },
    projected: true,
  })
  listTournaments(@QueryString() filter: TournamentListQuery): Promise<Projected<Page<Tournament>>> {
    return this.queries.execute(new ListTournaments(filter));
  }
}
