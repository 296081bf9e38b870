import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Projection, Projections, type Recorded } from '#event-store';
import {
  GAME_CATEGORY,
  type GameDrawn,
  gameIdOf,
  type GameUnvoided,
  type GameVoided,
  type GameWon,
} from '#games';
import { PLAYER_CATEGORY } from '#players';
import { type Result, tally } from '../tally.js';

type RankingEvent =
  GameWon | GameDrawn | GameVoided | GameUnvoided | { type: 'PlayerErased'; data: { playerId: string } };

const ADD_RESULTS = `
  INSERT INTO result_rows (generation, game_id, red, green, winner)
  SELECT $1, * FROM json_to_recordset($2) AS ("gameId" uuid, red uuid, green uuid, winner text)`;

const FIND_RESULTS = `
  SELECT red, green, winner
    FROM unnest($2::uuid[]) AS wanted (id),
         LATERAL (SELECT * FROM result_rows WHERE generation = $1 AND game_id = wanted.id LIMIT 1) AS found`;

const ADD_SCORES = `
  INSERT INTO standing_rows AS standing (generation, player_id, points, wins, draws, losses)
  SELECT $1, *
    FROM json_to_recordset($2) AS ("playerId" uuid, points integer, wins integer, draws integer, losses integer)
      ON CONFLICT (generation, player_id)
      DO UPDATE SET points = standing.points + excluded.points,
                    wins = standing.wins + excluded.wins,
                    draws = standing.draws + excluded.draws,
                    losses = standing.losses + excluded.losses`;

const ERASE = `
  INSERT INTO standing_rows (generation, player_id, points, wins, draws, losses, erased)
  SELECT $1, unnest($2::uuid[]), 0, 0, 0, 0, true
      ON CONFLICT (generation, player_id) DO UPDATE SET erased = true`;

@Injectable()
export class RankingsProjection implements Projection<RankingEvent> {
  readonly name = 'rankings';
  readonly version = 1;
  readonly reads = {
    categories: [GAME_CATEGORY, PLAYER_CATEGORY],
    types: ['GameWon', 'GameDrawn', 'GameVoided', 'GameUnvoided', 'PlayerErased'],
  };
  readonly tables = { result_rows: ['game_id'], standing_rows: ['player_id'] };

  constructor(projections: Projections) {
    projections.register(this);
  }

  async apply(
    events: readonly Recorded<RankingEvent>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<void> {
    const results = events.flatMap(ratedResult);
    await transaction.query(ADD_RESULTS, [generation, JSON.stringify(results)]);

    const resultsOf = async (type: RankingEvent['type']): Promise<Result[]> => {
      const ids = events.filter((event) => event.type === type).map(({ stream }) => gameIdOf(stream));
      return ids.length > 0 ? transaction.query(FIND_RESULTS, [generation, ids]) : [];
    };
    const scores = tally([...results, ...(await resultsOf('GameUnvoided'))], await resultsOf('GameVoided'));
    await transaction.query(ADD_SCORES, [generation, JSON.stringify(scores)]);

    const erased = events.flatMap(({ type, data }) => (type === 'PlayerErased' ? data.playerId : []));
    if (erased.length > 0) await transaction.query(ERASE, [generation, erased]);
  }
}

function ratedResult({ stream, type, data }: Recorded<RankingEvent>): (Result & { gameId: string })[] {
  if ((type !== 'GameWon' && type !== 'GameDrawn') || !data.rated) return [];
  return [{ gameId: gameIdOf(stream), winner: type === 'GameWon' ? data.winner : null, ...data.players }];
}
