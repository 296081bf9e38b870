import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { Day, Report } from '#contract';
import { giveWay, type Projected, Projections } from '#event-store';
import { CallerGone, Endpoint, FormatQuery, IsBoard, IsTime, IsZone, Route } from '#http';
import { SeasonRepository } from '#seasons';
import { SharedClock } from '#uptime';
import { DAY_MS, everyDay } from '../every-day.js';
import { addTo, countsView, noSums, type Sums } from '../game-counts.js';
import { BOARD, filterOf, FROM, IsSeason, TO } from '../http/filters.js';
import { DayCounts } from '../queries/day-counts.js';

class ReportQuery extends FormatQuery {
  @IsOptional() @IsBoard(BOARD) board?: string;
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsSeason() season?: string;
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
    private readonly counts: DayCounts,
    private readonly projections: Projections,
    private readonly seasons: SeasonRepository,
    private readonly clock: SharedClock,
  ) {}

  async execute({ request, gone }: GetReport): Promise<Projected<Report>> {
    const { tz = 'UTC', ...filter } = await filterOf(request, this.seasons);
    const eventsBehind = await this.projections.untilFresh('rankings');
    const calendar = await this.counts.calendar(filter);
    const played = calendar.played.filter((time) => time !== null);

    const days: Day[] = [];
    const byColumn = new Map<number, Sums>();
    for (const date of everyDay({ tz, ...filter }, played, this.clock.now())) {
      const { activePlayers, byOpening } = await this.counts.read(calendar, Date.parse(date) / DAY_MS, tz);
      days.push({ date, activePlayers, ...countsView([...byOpening.values()].reduce(addTo, noSums())) });
      for (const [column, sums] of byOpening)
        if (column !== null) byColumn.set(column, addTo(byColumn.get(column) ?? noSums(), sums));
      await giveWay();
      gone.throwIfAborted();
    }

    const openings = [...byColumn]
      .sort(([a], [b]) => a - b)
      .map(([column, sums]) => ({ column, ...countsView(sums) }));
    return { value: { days, openings }, eventsBehind };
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
    problems: ['season-not-found'],
    projected: true,
  })
  getReport(@QueryString() filter: ReportQuery, @CallerGone() gone: AbortSignal): Promise<Projected<Report>> {
    return this.queries.execute(new GetReport(filter, gone));
  }
}
