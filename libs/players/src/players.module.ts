import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { TokenOwners } from '#access';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { AccountRows } from './account-rows.js';
import { Cards } from './cards.js';
import { DeviceRows } from './device-rows.js';
import { Guesses } from './guesses.js';
import { Lapses } from './lapses.js';
import { CreatePlayers1798156802000 } from './migrations/1798156802000-create-players.js';
import { AddNameSearch1798156812000 } from './migrations/1798156812000-add-name-search.js';
import { CreateDevices1798156837000 } from './migrations/1798156837000-create-devices.js';
import { AddMerges1798156845000 } from './migrations/1798156845000-add-merges.js';
import { AddBots1798156856000 } from './migrations/1798156856000-add-bots.js';
import { AddReferences1798156868000 } from './migrations/1798156868000-add-references.js';
import { PlayerArchive } from './player-archive.js';
import { PlayerChanges } from './player-changes.js';
import { PlayerDirectory } from './player-directory.js';
import { PlayerTokens } from './player-tokens.js';
import { PlayerRow } from './player.entity.js';
import { PlayerRepository } from './player.repository.js';
import { Provenances } from './provenances.js';
import { References } from './references.js';
import { SignIns } from './sign-ins.js';

export const PLAYERS_SCHEMA: Schema = {
  entities: [PlayerRow],
  migrations: [
    CreatePlayers1798156802000,
    AddNameSearch1798156812000,
    CreateDevices1798156837000,
    AddMerges1798156845000,
    AddBots1798156856000,
    AddReferences1798156868000,
  ],
};

const providers = [
  AccountRows,
  PlayerArchive,
  PlayerChanges,
  PlayerDirectory,
  PlayerRepository,
  PlayerTokens,
  Provenances,
  References,
];

@Module({
  imports: [TypeOrmModule.forFeature([PlayerRow])],
  providers: [
    ...providers,
    Cards,
    DeviceRows,
    Guesses,
    Lapses,
    SignIns,
    { provide: TokenOwners, useExisting: PlayerTokens },
  ],
  exports: [...providers, TokenOwners],
})
export class PlayersModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: PlayersModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
