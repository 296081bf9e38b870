import { readId } from '#contract';

export const MAX_NAME_LENGTH = 40;

/** Control characters, halves of characters, and the controls that reorder the text around a name. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]/u;

/** With the blank Braille pattern, which Unicode counts as visible. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

export function tidyName(typed: string): string {
  return typed
    .normalize('NFC')
    .trim()
    .replace(/\p{Z}+/gu, ' ');
}

/** Dots alone are refused because `.` and `..` cannot stand in a URL's path. */
export function isValidName(name: string): boolean {
  if (Array.from(name).length > MAX_NAME_LENGTH || UNPRINTABLE.test(name)) return false;
  const key = nameKey(name);
  return !/^[. \p{M}]*$/u.test(key) && readId(key) === undefined;
}

/** Two names clash if their keys are equal, or differ only as SQL's `plain_key_of` allows. Keys are stored, so a change here needs a migration. */
export function nameKey(name: string): string {
  const visible = name.replace(INVISIBLE, '').normalize('NFKC');
  return tidyName(Array.from(visible, foldCase).join('').normalize('NFKC'));
}

/** JavaScript has no case folding. This round trip equates the same letters, except that it would dot the ı. */
function foldCase(letter: string): string {
  return letter === 'ı' ? letter : letter.toLowerCase().toUpperCase().toLowerCase();
}
