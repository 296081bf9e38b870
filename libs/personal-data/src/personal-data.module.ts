import type { Schema } from '#database';
import { EraseNotesWithPlayers1798156834000 } from './migrations/1798156834000-erase-notes-with-players.js';

export const PERSONAL_DATA_SCHEMA: Schema = { migrations: [EraseNotesWithPlayers1798156834000] };
