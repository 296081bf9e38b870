export { decode, isEncoding, MAX_GAMES_BYTES, MAX_ROSTER_BYTES, requireSize } from './decode.js';
export { type Fault, faultText, quoted, UnreadableFile } from './faults.js';
export { notAName } from './names.js';
export { type PreviewLine, previewRoster } from './preview.js';
export { readRoster, type Roster } from './roster.js';
export { signInCsv, signInLink } from './sign-in-csv.js';
