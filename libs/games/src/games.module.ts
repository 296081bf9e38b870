import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { Schema } from '#database';
import { CancelGameHandler } from './commands/cancel-game.js';
import { CreateGameHandler } from './commands/create-game.js';
import { DropDiscHandler } from './commands/drop-disc.js';
import { ForfeitHandler } from './commands/forfeit.js';
import { JoinGameHandler } from './commands/join-game.js';
import { NegotiateDrawHandler } from './commands/negotiate-draw.js';
import { ResignHandler } from './commands/resign.js';
import { TimeOutHandler } from './commands/time-out.js';
import { UnvoidGameHandler } from './commands/unvoid-game.js';
import { VoidGameHandler } from './commands/void-game.js';
import { Deadlines } from './deadlines.js';
import { Departures } from './departures.js';
import { GameClock } from './game-clock.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';
import { GameRepository } from './game.repository.js';
import { GameAdminController } from './http/game-admin.controller.js';
import { GameCommandsController } from './http/game-commands.controller.js';
import { GameQueriesController } from './http/game-queries.controller.js';
import { LobbyRepository } from './lobby/lobby.aggregate.js';
import { Matchmaker } from './lobby/matchmaker.js';
import { QuickMatchHandler } from './lobby/quick-match.js';
import { RematchHandler } from './lobby/rematch.js';
import { CreateGames1798156803000 } from './migrations/1798156803000-create-games.js';
import { AddDeadlines1798156806000 } from './migrations/1798156806000-add-deadlines.js';
import { AddComputerTurns1798156807000 } from './migrations/1798156807000-add-computer-turns.js';
import { GameRow } from './projection/game.entity.js';
import { GamesProjection } from './projection/games.projection.js';
import { AuditGameHandler } from './queries/audit-game.js';
import { GetGameHandler } from './queries/get-game.js';
import { ListComputerTurnsHandler } from './queries/list-computer-turns.js';
import { ListGameEventsHandler } from './queries/list-game-events.js';
import { ListGamesHandler } from './queries/list-games.js';
import { ListUnfinishedGamesHandler } from './queries/list-unfinished-games.js';
import { ReplayGameHandler } from './queries/replay-game.js';

export const GAMES_SCHEMA: Schema = {
  entities: [GameRow],
  migrations: [CreateGames1798156803000, AddDeadlines1798156806000, AddComputerTurns1798156807000],
};

const commands = [
  CreateGameHandler,
  JoinGameHandler,
  DropDiscHandler,
  ResignHandler,
  CancelGameHandler,
  NegotiateDrawHandler,
  RematchHandler,
  QuickMatchHandler,
  ForfeitHandler,
  TimeOutHandler,
  VoidGameHandler,
  UnvoidGameHandler,
];
const queries = [
  GetGameHandler,
  ListGamesHandler,
  ListGameEventsHandler,
  ReplayGameHandler,
  AuditGameHandler,
  ListComputerTurnsHandler,
  ListUnfinishedGamesHandler,
];
const live = [GameClock, Deadlines, Departures];

@Module({
  imports: [TypeOrmModule.forFeature([GameRow])],
  controllers: [GameCommandsController, GameQueriesController, GameAdminController],
  providers: [GameRepository, GamesProjection, LobbyRepository, Matchmaker, ...commands, ...queries, ...live],
})
export class GamesModule {
  static forRoot(settings: GameSettings): DynamicModule {
    return {
      module: GamesModule,
      global: true,
      providers: [{ provide: GAME_SETTINGS, useValue: settings }],
      exports: [GameClock, GameRepository],
    };
  }
}
