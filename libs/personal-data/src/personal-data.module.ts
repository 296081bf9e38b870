import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { EraseNotesWithPlayers1798156834000 } from './migrations/1798156834000-erase-notes-with-players.js';
import { FileTournamentNotes1798156848000 } from './migrations/1798156848000-file-tournament-notes.js';
import { PlayerNotes } from './player-notes.js';

export const PERSONAL_DATA_SCHEMA: Schema = {
  migrations: [EraseNotesWithPlayers1798156834000, FileTournamentNotes1798156848000],
};

@Module({ providers: [PlayerNotes] })
export class PersonalDataModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: PersonalDataModule, ...(await useCasesBeside(import.meta.url)) };
  }
}
