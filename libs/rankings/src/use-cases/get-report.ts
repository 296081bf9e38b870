import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { PlayerKind, Report } from '#contract';
import type { Projected } from '#event-store';
import { IsGroup, Timelines } from '#groups';
import { CallerGone, Endpoint, FormatQuery, IsBoard, IsTime, IsZone, Route } from '#http';
import { SeasonRepository } from '#seasons';
import { SharedClock } from '#uptime';
import { FreshRankings } from '../fresh-rankings.js';
import { BOARD, filterOf, FROM, IsPlayerKind, IsSeason, TO } from '../http/filters.js';
import { groupsOf, membersOf } from '../members.js';
import { reportOn } from '../report.js';

class ReportQuery extends FormatQuery {
  @IsPlayerKind() players?: PlayerKind;
  @IsOptional() @IsBoard(BOARD) board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsSeason() season?: string;
  @IsGroup('Only games in which a member of the group with this id played.') group?: string;
  @IsZone() tz?: string;
}

export class GetReport extends Query<Projected<Report>> {
  constructor(
    readonly request: ReportQuery,
    readonly gone: AbortSignal,
  ) {
    super();
  }
}

@QueryHandler(GetReport)
export class GetReportHandler implements IQueryHandler<GetReport> {
  constructor(
    private readonly fresh: FreshRankings,
    private readonly seasons: SeasonRepository,
    private readonly timelines: Timelines,
    private readonly clock: SharedClock,
  ) {}

  async execute({ request, gone }: GetReport): Promise<Projected<Report>> {
    const filter = await filterOf(request, this.seasons);
    const { value: latest, eventsBehind } = await this.fresh.read();
    const members = membersOf(await groupsOf(filter, this.timelines), latest, filter);
    return {
      value: await reportOn(latest.games, { ...filter, members }, this.clock.now(), gone),
      eventsBehind,
    };
  }
}

@Controller()
export class GetReportRoute extends Route {
  @Get('v1/stats')
  @Endpoint({
    summary: 'Report on games by day and by opening',
    description:
      'It has every local day that the period touches, 36,600 at most, and by default from the first game to today. With a season, days are by default in its zone. With a group, only members are `activePlayers`.',
    access: 'reader',
    tag: 'Rankings',
    reply: { description: 'Every day of the period, and every column that opened a game.', schema: 'Report' },
    problems: ['season-not-found', 'group-not-found'],
    projected: true,
  })
  getReport(@QueryString() filter: ReportQuery, @CallerGone() gone: AbortSignal): Promise<Projected<Report>> {
    return this.queries.execute(new GetReport(filter, gone));
  }
}
