import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Database } from '#database';
import { Pacer, Projections } from '#event-store';
import { PlayerRepository } from '#players';
import { Forfeit } from './commands/forfeit.js';

const POLL_MS = 1000;
const BATCH = 200;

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
export class Departures implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Departures.name);
  private readonly reported = new Set<string>();
  private readonly pacer = new Pacer(() => this.sweep().then(() => POLL_MS));

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly commands: CommandBus,
    players: PlayerRepository,
  ) {
    players.onDeparture(() => this.sweep());
  }

  onApplicationBootstrap(): void {
    this.pacer.runWithin(POLL_MS);
  }

  onModuleDestroy(): Promise<void> {
    return this.pacer.stop();
  }

  private async sweep(): Promise<void> {
    try {
      while ((await this.forfeitBatch()) > 0);
    } catch (error) {
      this.logger.warn(`The games of departed players will be ended later: ${String(error)}`);
    }
  }

  /** Resolves with how many games it ended. The read model only nominates them: the aggregate decides. */
  private async forfeitBatch(): Promise<number> {
    await this.projections.untilFresh('games');
    const due = await this.database.query<{ gameId: string; playerId: string }[]>(DUE);
    const ended = await Promise.all(due.map(({ gameId, playerId }) => this.forfeit(gameId, playerId)));
    return ended.filter(Boolean).length;
  }

  /** One damaged game must neither hold up the others nor fill the node's log. */
  private async forfeit(gameId: string, playerId: string): Promise<boolean> {
    try {
      return (await this.commands.execute(new Forfeit(gameId, playerId))).events.length > 0;
    } catch (error) {
      if (!this.reported.has(gameId))
        this.logger.error(`Game ${gameId} cannot be ended yet: ${String(error)}`);
      this.reported.add(gameId);
      return false;
    }
  }
}
