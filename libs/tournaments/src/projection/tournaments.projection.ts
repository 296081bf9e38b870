import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { idOf, type Projection, Projections, type Recorded } from '#event-store';
import { SYSTEM } from '#principal';
import type { TournamentEvent } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import { canAdvance } from '../domain/rounds.js';
import { standingsOf } from '../domain/standings.js';
import type { Tournament } from '../domain/tournament.js';
import { TOURNAMENT } from '../tournament.aggregate.js';
import { summaryOf } from '../tournament-views.js';
import { savePairings } from './pairing-rows.js';

const LOAD = 'SELECT state FROM tournament_rows WHERE generation = $1 AND id = $2';

const SAVE = `
  INSERT INTO tournament_rows VALUES ($1, $2, $3, $4, $5, $6)
      ON CONFLICT (generation, id)
      DO UPDATE SET status = excluded.status, summary = excluded.summary, state = excluded.state, due_at = excluded.due_at`;

const DROP_STANDINGS = 'DELETE FROM tournament_standing_rows WHERE generation = $1 AND tournament_id = $2';

const SAVE_STANDINGS = `
  INSERT INTO tournament_standing_rows
  SELECT $1, $2, * FROM json_to_recordset($3)
      AS ("playerId" uuid, rank integer, score float8, played integer, wins integer, draws integer, losses integer,
          "buchholzCut1" float8, buchholz float8, "sonnebornBerger" float8, withdrawn boolean)`;

/** For the list of tournaments, the rounds that are due, and SQL. One result can move every rank, so a table is written whole. */
@Injectable()
export class TournamentsProjection implements Projection<TournamentEvent> {
  readonly name = 'tournaments';
  readonly version = 4;
  readonly reads = { categories: [TOURNAMENT.category] };
  readonly tables = {
    tournament_rows: ['id'],
    tournament_standing_rows: ['tournament_id', 'player_id'],
    tournament_pairing_rows: ['tournament_id', 'id'],
  };

  constructor(projections: Projections) {
    projections.register(this);
  }

  async apply(
    events: readonly Recorded<TournamentEvent>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<void> {
    for (const stream of new Set(events.map((event) => event.stream))) {
      const key = [generation, idOf(TOURNAMENT, stream)];
      const [stored] = await transaction.query<{ state: Tournament }[]>(LOAD, key);
      const tournament = events
        .filter((event) => event.stream === stream)
        .reduce(evolve, stored?.state) as Tournament;

      await transaction.query(SAVE, [
        ...key,
        tournament.status,
        JSON.stringify(summaryOf(tournament)),
        JSON.stringify(tournament),
        canAdvance(tournament, SYSTEM) ? tournament.changedAt : tournament.breakEndsAt,
      ]);
      await transaction.query(DROP_STANDINGS, key);
      await transaction.query(SAVE_STANDINGS, [...key, JSON.stringify(standingsOf(tournament))]);
      await savePairings(transaction, generation, stored?.state, tournament);
    }
  }
}
