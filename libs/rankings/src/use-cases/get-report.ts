import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { Report } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { Endpoint, FormatQuery, IsBoard, IsTime, Route } from '#http';
import { SharedClock } from '#uptime';
import { everyDay } from '../every-day.js';
import { BOARD, FROM, TO } from '../http/filters.js';
import { filterParameters, IS_WANTED } from '../queries/result-filter.js';

const COUNTS = `
  count(*) FILTER (WHERE is_first) AS games,
  count(*) FILTER (WHERE is_first AND outcome = 'win') AS "firstPlayerWins",
  count(*) FILTER (WHERE is_first AND outcome = 'loss') AS "secondPlayerWins",
  count(*) FILTER (WHERE is_first AND outcome = 'draw') AS draws,
  avg(moves)::float8 AS "meanLength"`;

const REPORT = `
  WITH days AS (
    SELECT (finished_at AT TIME ZONE 'UTC')::date AS date, count(DISTINCT player_id) AS "activePlayers", ${COUNTS}
      FROM results WHERE ${IS_WANTED} GROUP BY 1
  ), openings AS (
    SELECT opening AS "column", ${COUNTS}
      FROM results WHERE ${IS_WANTED} AND is_first AND opening IS NOT NULL GROUP BY 1
  )
  SELECT (SELECT coalesce(json_agg(days ORDER BY date), '[]') FROM days) AS days,
         (SELECT coalesce(json_agg(openings ORDER BY "column"), '[]') FROM openings) AS openings`;

const QUIET_DAY = {
  activePlayers: 0,
  games: 0,
  firstPlayerWins: 0,
  secondPlayerWins: 0,
  draws: 0,
  meanLength: null,
};

class ReportQuery extends FormatQuery {
  @IsOptional() @IsBoard(BOARD) board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
}

export class GetReport extends Query<Projected<Report>> {
  constructor(readonly filter: ReportQuery) {
    super();
  }
}

@QueryHandler(GetReport)
export class GetReportHandler implements IQueryHandler<GetReport> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly clock: SharedClock,
  ) {}

  async execute({ filter }: GetReport): Promise<Projected<Report>> {
    const eventsBehind = await this.projections.untilFresh('rankings');
    const [report] = await this.database.query<[Report]>(REPORT, filterParameters(filter));

    const played = new Map(report.days.map((day) => [day.date, day]));
    const days = everyDay(filter, [...played.keys()], this.clock.now()).map(
      (date) => played.get(date) ?? { date, ...QUIET_DAY },
    );
    return { value: { days, openings: report.openings }, eventsBehind };
  }
}

@Controller()
export class GetReportRoute extends Route {
  @Get('v1/stats')
  @Endpoint({
    summary: 'Report on games by day and by opening',
    access: 'reader',
    tag: 'Rankings',
    reply: { description: 'Every day of the period, and every column that opened a game.', schema: 'Report' },
    projected: true,
  })
  getReport(@QueryString() filter: ReportQuery): Promise<Projected<Report>> {
    return this.queries.execute(new GetReport(filter));
  }
}
