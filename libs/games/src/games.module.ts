import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { Schema } from '#database';
import { EventStoreModule } from '#event-store';
import { CancelGameHandler } from './commands/cancel-game.js';
import { CreateGameHandler, MAX_BOARD_SIDE } from './commands/create-game.js';
import { DropDiscHandler } from './commands/drop-disc.js';
import { ForfeitHandler } from './commands/forfeit.js';
import { JoinGameHandler } from './commands/join-game.js';
import { ResignHandler } from './commands/resign.js';
import { UnvoidGameHandler } from './commands/unvoid-game.js';
import { VoidGameHandler } from './commands/void-game.js';
import { Departures } from './departures.js';
import { GameRepository } from './game.repository.js';
import { GameAdminController } from './http/game-admin.controller.js';
import { GameCommandsController } from './http/game-commands.controller.js';
import { GameQueriesController } from './http/game-queries.controller.js';
import { CreateGames1798156803000 } from './migrations/1798156803000-create-games.js';
import { GameRow } from './projection/game.entity.js';
import { GamesProjection } from './projection/games.projection.js';
import { AuditGameHandler } from './queries/audit-game.js';
import { GetGameHandler } from './queries/get-game.js';
import { ListGameEventsHandler } from './queries/list-game-events.js';
import { ListGamesHandler } from './queries/list-games.js';
import { ReplayGameHandler } from './queries/replay-game.js';

export const GAMES_SCHEMA: Schema = { entities: [GameRow], migrations: [CreateGames1798156803000] };

const commands = [
  CreateGameHandler,
  JoinGameHandler,
  DropDiscHandler,
  ResignHandler,
  CancelGameHandler,
  ForfeitHandler,
  VoidGameHandler,
  UnvoidGameHandler,
];
const queries = [
  GetGameHandler,
  ListGamesHandler,
  ListGameEventsHandler,
  ReplayGameHandler,
  AuditGameHandler,
];

@Module({
  imports: [EventStoreModule, TypeOrmModule.forFeature([GameRow])],
  controllers: [GameCommandsController, GameQueriesController, GameAdminController],
  providers: [GameRepository, GamesProjection, Departures, ...commands, ...queries],
})
export class GamesModule {
  static forRoot({ maxBoardSide }: { maxBoardSide: number }): DynamicModule {
    return { module: GamesModule, providers: [{ provide: MAX_BOARD_SIDE, useValue: maxBoardSide }] };
  }
}
