import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Database } from '#database';
import { type Projected, Projections, type Recorded } from '#event-store';
import type { Color, Shape } from '#rules';
import type { GameEvent } from '../domain/events.js';
import { type FinishedGame, isGiven } from '../domain/game.js';
import { endsThinking } from '../domain/history.js';
import { GameRepository } from '../game.repository.js';
import { fromSnapshot, type Snapshot } from '../projection/snapshot.js';

// By when they were created: each seat has an index in that order.
const inSeat = (seat: string): string => `
  SELECT created_at, id, state
    FROM games, coalesce(json_array_length(state -> 'opening'), 0) AS given
   WHERE ${seat} = $1 AND status = 'finished' AND state ->> 'computer' IS NULL AND state ->> 'recorded' IS NULL
     AND length(state #>> '{board,grid,0}') = $2
     AND json_array_length(state #> '{board,grid}') = $3
     AND (state #>> '{board,connect}')::integer = $4
     AND json_array_length(state -> 'moves') - given
         > (given + CASE (state -> 'players' ->> (state ->> 'first'))::uuid WHEN $1 THEN 0 ELSE 1 END) % 2
   ORDER BY created_at DESC, id DESC LIMIT $5`;

const PLAYED = `
  (${inSeat('first_player')}) UNION ALL (${inSeat('second_player')})
  ORDER BY created_at DESC, id DESC LIMIT $5`;

export interface PlayedGame {
  readonly game: FinishedGame;
  readonly color: Color;
  /** For each of the player's own moves. */
  readonly thinkingMs: readonly number[];
}

/** A player's finished live games against people on one board, in which they made a move, newest first. */
export class ListPlayedGames extends Query<Projected<PlayedGame[]>> {
  constructor(
    readonly playerId: string,
    readonly shape: Shape,
    readonly limit: number,
  ) {
    super();
  }
}

@QueryHandler(ListPlayedGames)
export class ListPlayedGamesHandler implements IQueryHandler<ListPlayedGames> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly games: GameRepository,
  ) {}

  async execute({ playerId, shape, limit }: ListPlayedGames): Promise<Projected<PlayedGame[]>> {
    const eventsBehind = await this.projections.untilFresh('games');
    const { columns, rows, connect } = shape;
    const found = await this.database.query<{ state: Snapshot }[]>(PLAYED, [
      playerId,
      columns,
      rows,
      connect,
      limit,
    ]);

    const played: PlayedGame[] = [];
    for (const { state } of found) {
      const game = fromSnapshot(state) as FinishedGame;
      const color = game.players.red === playerId ? 'red' : 'green';
      played.push({ game, color, thinkingMs: thinkingTimes(game, await this.games.history(game.id), color) });
    }
    return { value: played, eventsBehind };
  }
}

function thinkingTimes(game: FinishedGame, history: readonly Recorded<GameEvent>[], color: Color): number[] {
  const steps = history.filter(endsThinking);
  return steps.flatMap((event, index) => {
    const previous = steps[index - 1];
    const isTheirs = event.type === 'DiscDropped' && event.data.color === color && !isGiven(game, event.data);
    return previous && isTheirs ? Date.parse(event.at) - Date.parse(previous.at) : [];
  });
}
