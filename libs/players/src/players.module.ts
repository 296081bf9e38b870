import { type DynamicModule, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { Schema } from '#database';
import { EventStoreModule } from '#event-store';
import { RegisterPlayerHandler } from './commands/register-player.js';
import { AccessGuard, ADMIN_TOKEN } from './http/access.guard.js';
import { PlayersController } from './http/players.controller.js';
import { CreatePlayers1798156802000 } from './migrations/1798156802000-create-players.js';
import { PlayerDirectory } from './player-directory.js';
import { PlayerRow } from './player.entity.js';
import { GetPlayerHandler } from './queries/get-player.js';

export const PLAYERS_SCHEMA: Schema = { entities: [PlayerRow], migrations: [CreatePlayers1798156802000] };

@Module({
  imports: [EventStoreModule, TypeOrmModule.forFeature([PlayerRow])],
  controllers: [PlayersController],
  providers: [
    PlayerDirectory,
    RegisterPlayerHandler,
    GetPlayerHandler,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
  exports: [PlayerDirectory],
})
export class PlayersModule {
  /** With no admin token, admin routes are off. */
  static forRoot({ adminToken }: { adminToken?: string }): DynamicModule {
    return {
      module: PlayersModule,
      global: true,
      providers: [{ provide: ADMIN_TOKEN, useValue: adminToken ?? null }],
    };
  }
}
