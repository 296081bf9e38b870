export { decode, isEncoding, MAX_GAMES_BYTES, MAX_ROSTER_BYTES, requireSize } from './decode.js';
export { type Fault, faultText, quoted, UnreadableFile } from './faults.js';
export type { SheetGame } from './game-row.js';
export { type GamesSheet, readGames } from './games.js';
export { notAName } from './names.js';
export type { SkipReason } from './own-games.js';
export { type PreviewLine, previewRoster } from './preview.js';
export { readRoster, type Roster } from './roster.js';
export { signInCsv, signInLink } from './sign-in-csv.js';
