import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { Deadlines } from './deadlines.js';
import { Departures } from './departures.js';
import { GameClock } from './game-clock.js';
import { GameLimit } from './game-limit.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';
import { GameRepository } from './game.repository.js';
import { LobbyRepository } from './lobby/lobby.aggregate.js';
import { Seeks } from './lobby/seeks.js';
import { CreateGames1798156803000 } from './migrations/1798156803000-create-games.js';
import { AddDeadlines1798156806000 } from './migrations/1798156806000-add-deadlines.js';
import { AddComputerTurns1798156807000 } from './migrations/1798156807000-add-computer-turns.js';
import { CreateSeeks1798156811000 } from './migrations/1798156811000-create-seeks.js';
import { AddEndings1798156813000 } from './migrations/1798156813000-add-endings.js';
import { AddTournamentIds1798156819000 } from './migrations/1798156819000-add-tournament-ids.js';
import { CreatePresence1798156850000 } from './migrations/1798156850000-create-presence.js';
import { ReportMoves1798156872000 } from './migrations/1798156872000-report-moves.js';
import { PairedGames } from './paired-games.js';
import { PairedRecords } from './paired-records.js';
import { CountedGames } from './projection/counted-games.js';
import { PresenceRows } from './presence/presence-rows.js';
import { Presence } from './presence/presence.js';
import { GameSearch } from './projection/game-search.js';
import { GameRow } from './projection/game.entity.js';
import { GamesProjection } from './projection/games.projection.js';
import { Recorder } from './recorder.js';

export const GAMES_SCHEMA: Schema = {
  entities: [GameRow],
  migrations: [
    CreateGames1798156803000,
    AddDeadlines1798156806000,
    AddComputerTurns1798156807000,
    CreateSeeks1798156811000,
    AddEndings1798156813000,
    AddTournamentIds1798156819000,
    CreatePresence1798156850000,
    ReportMoves1798156872000,
  ],
};

@Module({
  imports: [TypeOrmModule.forFeature([GameRow])],
  providers: [
    GameRepository,
    LobbyRepository,
    GamesProjection,
    GameSearch,
    CountedGames,
    Departures,
    Deadlines,
    GameClock,
    Seeks,
    PairedGames,
    PairedRecords,
    Recorder,
    GameLimit,
    Presence,
    PresenceRows,
  ],
  exports: [CountedGames, GameClock, GameRepository, PairedGames, PairedRecords],
})
export class GamesModule {
  static async forRoot(settings: GameSettings): Promise<DynamicModule> {
    const { controllers, providers } = await useCasesBeside(import.meta.url);
    providers.push({ provide: GAME_SETTINGS, useValue: settings });
    return { module: GamesModule, global: true, controllers, providers };
  }
}
