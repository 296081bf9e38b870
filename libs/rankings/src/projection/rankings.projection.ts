import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Projection, Projections } from '#event-store';
import { GAME_CATEGORY } from '#games';
import { type Outcome, tally } from '../tally.js';

const ADD_SCORES = `
  INSERT INTO standing_rows AS standing (generation, player_id, points, wins, draws, losses)
  SELECT $1, *
    FROM json_to_recordset($2) AS ("playerId" uuid, points integer, wins integer, draws integer, losses integer)
      ON CONFLICT (generation, player_id)
      DO UPDATE SET points = standing.points + excluded.points,
                    wins = standing.wins + excluded.wins,
                    draws = standing.draws + excluded.draws,
                    losses = standing.losses + excluded.losses`;

@Injectable()
export class RankingsProjection implements Projection<Outcome> {
  readonly name = 'rankings';
  readonly version = 1;
  readonly reads = { category: GAME_CATEGORY, types: ['GameWon', 'GameDrawn'] };
  readonly tables = ['standing_rows'];

  constructor(projections: Projections) {
    projections.register(this);
  }

  async apply(outcomes: readonly Outcome[], generation: number, transaction: EntityManager): Promise<void> {
    await transaction.query(ADD_SCORES, [generation, JSON.stringify(tally(outcomes))]);
  }
}
