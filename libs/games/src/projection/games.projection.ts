import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Projection, Projections, type Recorded } from '#event-store';
import { opponentOf } from '#rules';
import type { GameEvent } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import { creatorColor, type Game, isComputerToMove } from '../domain/game.js';
import { allowedMs } from '../domain/time.js';
import { GAME, gameIdOf } from '../game.aggregate.js';
import { fromSnapshot, type Snapshot, toSnapshot } from './snapshot.js';

// LATERAL with a limit makes this one index probe a game, whatever the statistics say of a young generation.
const LOAD = `
  SELECT state
    FROM unnest($2::uuid[]) AS wanted (id),
         LATERAL (SELECT state FROM game_rows WHERE generation = $1 AND id = wanted.id LIMIT 1) AS found`;

const SAVE = `
  INSERT INTO game_rows (generation, id, status, first_player, second_player, created_at, state, counted_from, deadline,
                         computer_to_move, tournament_id)
  SELECT $1, *
    FROM json_to_recordset($2)
      AS (id uuid, status text, first_player uuid, second_player uuid, created_at timestamptz, state json,
          counted_from timestamptz, deadline timestamptz, computer_to_move boolean, tournament_id uuid)
      ON CONFLICT (generation, id)
      DO UPDATE SET status = excluded.status, second_player = excluded.second_player, state = excluded.state,
                    counted_from = excluded.counted_from, deadline = excluded.deadline,
                    computer_to_move = excluded.computer_to_move`;

/** The current state of every game, folded with the aggregate's own `evolve`. */
@Injectable()
export class GamesProjection implements Projection<GameEvent> {
  readonly name = 'games';
  readonly version = 2;
  readonly reads = { categories: [GAME.category] };
  readonly tables = { game_rows: ['id'] };

  constructor(projections: Projections) {
    projections.register(this);
  }

  async apply(
    events: readonly Recorded<GameEvent>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<void> {
    const ids = [...new Set(events.map(({ stream }) => gameIdOf(stream)))];
    const stored = await transaction.query<{ state: Snapshot }[]>(LOAD, [generation, ids]);
    const games = new Map(stored.map(({ state }) => [state.id, fromSnapshot(state)]));

    for (const event of events) {
      const id = gameIdOf(event.stream);
      games.set(id, evolve(games.get(id), event));
    }

    await transaction.query(SAVE, [generation, JSON.stringify([...games.values()].map(toRow))]);
  }
}

function toRow(game: Game): object {
  const creator = creatorColor(game);
  const allowed = game.status === 'playing' ? allowedMs(game) : undefined;
  return {
    id: game.id,
    status: game.status,
    first_player: game.players[creator],
    second_player: game.players[opponentOf(creator)] ?? game.invited,
    created_at: game.createdAt,
    state: toSnapshot(game),
    computer_to_move: isComputerToMove(game),
    counted_from: game.countedFrom,
    deadline: allowed === undefined ? null : new Date(Date.parse(game.countedFrom) + allowed),
    tournament_id: game.tournament?.id,
  };
}
