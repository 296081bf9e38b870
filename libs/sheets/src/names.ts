import { quoted } from './faults.js';

export interface RosterName {
  readonly line: number;
  readonly name: string;
  /** These two, only if their column is read and their cell holds something. */
  readonly group?: string;
  readonly reference?: string;
}

/** Far over what the service takes. It only keeps a stray paragraph out of a request. */
const LONGEST_NAME_CELL = 200;

/** Without the apostrophes that Fourfold's own CSV puts before what a spreadsheet would take for a formula. */
export function nameIn(cell: string): string {
  return cell
    .replace(/^'(?=[=+\-@＝＋－＠])/, '')
    .replace(/([,;]"*)'(?=[=+\-@])/g, '$1')
    .normalize('NFC')
    .replace(/\p{Z}+/gu, ' ');
}

export function notAName(name: string): string {
  return `${quoted(name)} cannot be a name. A name is 1 to 40 printable characters on one line, not only dots, and not shaped like an id.`;
}

/** Signs that a cell no longer holds the name that was typed. */
export function damageTo(name: string): string | undefined {
  if (name.length > LONGEST_NAME_CELL) return notAName(name);
  if (/^#(N\/A|N\/D!?|[\p{Lu}/0]+[!?])$/u.test(name))
    return `${quoted(name)} is a spreadsheet's error, not a name.`;
  if (name.includes('\uFFFD')) return `${quoted(name)} lost a letter when the file was saved. Type it again.`;
  return undefined;
}

/** Of a list: `1. Tom`, `1) Tom` or `- Tom`. */
export const NUMBERING = /^(\d+[.)](\s+|(?=\p{L}))|[-*•]\s+)/u;

export function numberedAlone(cell: string): string {
  return `${quoted(cell)} is numbered, but other names are not. Take the number off.`;
}
