import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '#database';
import { Projections } from '#event-store';
import { PlayerRepository } from '#players';
import { Forfeit } from '../commands/forfeit.js';
import { BATCH, Sweeper } from './sweeper.js';

const POLL_MS = 1000;

const DUE = `
  SELECT game_id AS "gameId", player_id AS "playerId"
    FROM (SELECT id, status, first_player FROM games
          UNION ALL
          SELECT id, status, second_player FROM games) AS seat (game_id, status, player_id)
    JOIN players ON players.id = player_id
   WHERE seat.status IN ('waiting', 'playing') AND players.status <> 'active'
   LIMIT ${BATCH}`;

/**
 * Ends the games of suspended and erased players, before the reply to that command. It polls as well, for a node that
 * died in between, and for a game that such a player began at the same moment.
 */
@Injectable()
export class Departures implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly sweeper: Sweeper,
    projections: Projections,
    players: PlayerRepository,
  ) {
    players.onDeparture(() => sweeper.sweep(() => projections.untilFresh('games').then(() => this.due())));
  }

  onApplicationBootstrap(): void {
    this.sweeper.every(POLL_MS, () => this.due());
  }

  private async due(): Promise<Forfeit[]> {
    const seats = await this.database.query<{ gameId: string; playerId: string }[]>(DUE);
    return seats.map(({ gameId, playerId }) => new Forfeit(gameId, playerId));
  }
}
