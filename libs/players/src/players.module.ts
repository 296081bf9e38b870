import { Global, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { TokenOwners } from '#access';
import type { Schema } from '#database';
import { ErasePlayerHandler } from './commands/erase-player.js';
import { RegisterPlayerHandler } from './commands/register-player.js';
import { ReinstatePlayerHandler } from './commands/reinstate-player.js';
import { RenamePlayerHandler } from './commands/rename-player.js';
import { ReplaceTokenHandler } from './commands/replace-token.js';
import { SuspendPlayerHandler } from './commands/suspend-player.js';
import { AccountsController } from './http/accounts.controller.js';
import { PlayersController } from './http/players.controller.js';
import { CreatePlayers1798156802000 } from './migrations/1798156802000-create-players.js';
import { PlayerArchive } from './player-archive.js';
import { PlayerDirectory } from './player-directory.js';
import { PlayerRow } from './player.entity.js';
import { PlayerRepository } from './player.repository.js';
import { PlayerChanges } from './player-changes.js';
import { PlayerTokens } from './player-tokens.js';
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
const exported = [
  PlayerArchive,
  PlayerChanges,
  PlayerDirectory,
  PlayerRepository,
  PlayerTokens,
  { provide: TokenOwners, useExisting: PlayerTokens },
];

@Global()
@Module({
  imports: [TypeOrmModule.forFeature([PlayerRow])],
  controllers: [PlayersController, AccountsController],
  providers: [...exported, ...commands, ...queries],
  exports: exported,
})
export class PlayersModule {}
