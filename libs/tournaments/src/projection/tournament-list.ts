import { Injectable } from '@nestjs/common';
import type { TournamentStatus } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import type { Summary } from '../tournament-views.js';

const PAGE = `
  SELECT summary FROM tournaments
   WHERE ($1::text IS NULL OR status = $1) AND ($2::uuid IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`;

const UNFINISHED = `
  SELECT id FROM tournaments JOIN tournament_standings ON tournament_id = id AND player_id = $1
   WHERE status IN ('open', 'running')`;

const RUNNING = `
  SELECT id FROM tournaments JOIN tournament_standings ON tournament_id = id AND player_id = $1
   WHERE status = 'running' AND NOT withdrawn ORDER BY id`;

const ENTERED = `
  SELECT id FROM tournaments JOIN tournament_standings ON tournament_id = id AND player_id = $1
   WHERE $2::uuid IS NULL OR id < $2 ORDER BY id DESC LIMIT $3`;

/** Finds tournaments in the read model. */
@Injectable()
export class TournamentList {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  /** The last created first. */
  async page(
    status: TournamentStatus | undefined,
    before: string | undefined,
    limit: number,
  ): Promise<Projected<Summary[]>> {
    const eventsBehind = await this.projections.untilFresh('tournaments');
    const rows = await this.database.query<{ summary: Summary }[]>(PAGE, [status, before, limit]);
    return { value: rows.map(({ summary }) => summary), eventsBehind };
  }

  async enteredBy(playerId: string, before: string | undefined, limit: number): Promise<Projected<string[]>> {
    const eventsBehind = await this.projections.untilFresh('tournaments');
    const rows = await this.database.query<{ id: string }[]>(ENTERED, [playerId, before, limit]);
    return { value: rows.map(({ id }) => id), eventsBehind };
  }

  /** But for those from which they have withdrawn. */
  async runningOf(playerId: string): Promise<Projected<string[]>> {
    const eventsBehind = await this.projections.untilFresh('tournaments');
    const rows = await this.database.query<{ id: string }[]>(RUNNING, [playerId]);
    return { value: rows.map(({ id }) => id), eventsBehind };
  }

  async unfinishedOf(playerId: string): Promise<string[]> {
    await this.projections.requireFresh('tournaments', 'some of their entries could be missed');
    return (await this.database.query<{ id: string }[]>(UNFINISHED, [playerId])).map(({ id }) => id);
  }
}
