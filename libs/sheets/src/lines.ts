import { notATable, UnreadableFile } from './faults.js';

/** The parser holds all the cells of a line at once. */
const LONGEST_LINE = 1024 * 1024;

/** Even an empty one takes memory. A spreadsheet has a million rows, and some programs end each twice. */
const MOST_LINES = 3_000_000;

export function requireFewShortLines(text: string): void {
  let [line, start] = [1, 0];
  for (const { index, 0: ending } of text.matchAll(/\r\n?|\n|$/g)) {
    if (index - start > LONGEST_LINE)
      throw notATable(line, 'It is over a million characters long. Put each row on a line of its own.');
    if (line > MOST_LINES)
      throw new UnreadableFile(
        'too-large',
        `A file has at most ${MOST_LINES.toLocaleString('en')} lines. Remove the empty ones, or split it.`,
      );
    [line, start] = [line + 1, index + ending.length];
  }
}
