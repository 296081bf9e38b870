import { Injectable } from '@nestjs/common';
import { type Projected, Projections } from '#event-store';
import { type Latest, Rankings } from './rankings.js';
import { SqlViews } from './views/sql-views.js';

/** What every read of a figure begins with. */
@Injectable()
export class FreshRankings {
  constructor(
    private readonly projections: Projections,
    private readonly rankings: Rankings,
    private readonly views: SqlViews,
  ) {}

  /** With every command that was acknowledged before this call, unless the projection is behind. */
  async read(): Promise<Projected<Latest>> {
    const eventsBehind = await this.projections.untilFresh('rankings');
    const value = await this.rankings.latest();
    await this.views.keepUpWith(value);
    return { value, eventsBehind };
  }
}
