import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Database } from '#database';
import { livePositionSql, type Projected, Projections } from '#event-store';
import type { Game } from '../domain/game.js';
import { fromSnapshot, type Snapshot } from '../projection/snapshot.js';

// One statement, so that the games are as of the position.
const UNFINISHED = `
  SELECT ${livePositionSql(`'games'`)} AS position, coalesce(json_agg(state ORDER BY created_at, id), '[]') AS games
    FROM games
   WHERE status IN ('waiting', 'playing') AND $1 IN (first_player, second_player)`;

type GamesAt = Projected<{ position: number; games: Game[] }>;

/** A player's, with their invitations, oldest first. */
export class ListUnfinishedGames extends Query<GamesAt> {
  constructor(readonly playerId: string) {
    super();
  }
}

@QueryHandler(ListUnfinishedGames)
export class ListUnfinishedGamesHandler implements IQueryHandler<ListUnfinishedGames> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  async execute({ playerId }: ListUnfinishedGames): Promise<GamesAt> {
    const eventsBehind = await this.projections.untilFresh('games');
    const [{ position, games }] = await this.database.query<[{ position: number; games: Snapshot[] }]>(
      UNFINISHED,
      [playerId],
    );
    return { value: { position, games: games.map(fromSnapshot) }, eventsBehind };
  }
}
