export { type CardRow, type CardSheet, readCards, withCodeColumn } from './card-sheet.js';
export { DATE_ORDERS, type DateOrder } from './dates.js';
export { decode, isEncoding, MAX_GAMES_BYTES, MAX_ROSTER_BYTES, requireSize } from './decode.js';
export { type Fault, faultText, quoted, UnreadableFile } from './faults.js';
export { type FileForm, fileText } from './file-text.js';
export type { SheetGame } from './game-row.js';
export { type GamesSheet, MAX_GAME_ROWS, readGames } from './games.js';
export { MATCH_HEADER, matchCsv, type MatchGame } from './match-csv.js';
export { readMoves } from './moves.js';
export { notAName } from './names.js';
export type { SkipReason } from './own-games.js';
export { type PreviewLine, previewRoster } from './preview.js';
export { readRoster, type Roster, rosterHeadings } from './roster.js';
export { signInCsv } from './sign-in-csv.js';
export type { DetailColumns } from './roster-details.js';
export { lookUpRoster } from './enrolling/look-up.js';
export { carryOut, enrolledText, type GroupChange, planRoster, type RosterPlan } from './enrolling/plan.js';
export { batches } from './recording/batches.js';
export { checkGames, faultsIn, type Findings, freshAmong, type Wording } from './recording/check-games.js';
export { type Directory, entriesOf, type Entry, type Referencing } from './recording/entries.js';
export { findOldNames, type OldNames } from './recording/old-names.js';
export { inOrderOfPlay } from './recording/order-of-play.js';
export { checkNames } from './recording/players.js';
export { findLookalikes, type Lookalikes, takeAsKnown } from './recording/lookalikes.js';
export { BESIDE_TOURNAMENT, IN_TOURNAMENT, tournamentRows } from './recording/tournament-rows.js';
export {
  FROM_ANOTHER_FILE,
  RECORDED_EARLIER,
  undatedFromAnotherFile,
  undatedFromEarlier,
} from './recording/undated.js';
