import { type DynamicModule, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { Schema } from '#database';
import { EventStoreModule } from '#event-store';
import { ErasePlayerHandler } from './commands/erase-player.js';
import { RegisterPlayerHandler } from './commands/register-player.js';
import { ReinstatePlayerHandler } from './commands/reinstate-player.js';
import { RenamePlayerHandler } from './commands/rename-player.js';
import { ReplaceTokenHandler } from './commands/replace-token.js';
import { SuspendPlayerHandler } from './commands/suspend-player.js';
import { ACCESS_SETTINGS, AccessGuard, type AccessSettings } from './http/access.guard.js';
import { AccountsController } from './http/accounts.controller.js';
import { PlayersController } from './http/players.controller.js';
import { CreatePlayers1798156802000 } from './migrations/1798156802000-create-players.js';
import { PlayerArchive } from './player-archive.js';
import { PlayerDirectory } from './player-directory.js';
import { PlayerRow } from './player.entity.js';
import { PlayerRepository } from './player.repository.js';
import { GetAccountHandler } from './queries/get-account.js';
import { GetPlayerHandler } from './queries/get-player.js';
import { ListAccountsHandler } from './queries/list-accounts.js';

export const PLAYERS_SCHEMA: Schema = { entities: [PlayerRow], migrations: [CreatePlayers1798156802000] };

const commands = [
  RegisterPlayerHandler,
  RenamePlayerHandler,
  ReplaceTokenHandler,
  SuspendPlayerHandler,
  ReinstatePlayerHandler,
  ErasePlayerHandler,
];
const queries = [GetPlayerHandler, GetAccountHandler, ListAccountsHandler];
const exported = [PlayerArchive, PlayerDirectory, PlayerRepository];

@Module({
  imports: [EventStoreModule, TypeOrmModule.forFeature([PlayerRow])],
  controllers: [PlayersController, AccountsController],
  providers: [...exported, ...commands, ...queries, { provide: APP_GUARD, useClass: AccessGuard }],
  exports: exported,
})
export class PlayersModule {
  static forRoot(settings: AccessSettings): DynamicModule {
    return {
      module: PlayersModule,
      global: true,
      providers: [{ provide: ACCESS_SETTINGS, useValue: settings }],
    };
  }
}
