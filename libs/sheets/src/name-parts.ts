import { faultText, quoted, UnreadableFile } from './faults.js';
import { headingKey } from './headings.js';
import type { Row } from './rows.js';
import { labelOf } from './table.js';

/** Words with no digit. One letter is a class or a sex, unless its script writes a name with one. */
const WORDS = /^(?=.{2}|\p{Lo})['’]?\p{L}[\p{L}\p{M}'’. -]{0,39}$/u;

/** `van den`, `de la`, `'t`. */
const PARTICLES = /^[\p{Ll}'’]{2,4}( [\p{Ll}'’]{1,4}){0,2}$/u;

/** `Vega`, `del Río`, `Ruiz Mora`. */
const SURNAME = /^(\S+ ){0,2}\p{Lu}\S+$/u;

/** Judged by its cells and its place, since headings come in every language. `read` are the name's columns. */
export function couldBePart(
  column: number,
  key: string,
  read: readonly number[],
  rows: readonly Row[],
): boolean {
  const worded = rows.filter(({ cells }) => WORDS.test(cells[column] ?? ''));
  if (worded.length === 0) return false;

  const [left, right] = [Math.min(...read), Math.max(...read)];
  if (key.includes('name') || (left < column && column < right)) return true;
  if (left === right && worded.some(({ cells }) => /^\S+$/.test(cells[left] ?? ''))) return true;
  const isBeside = column === left - 1 || column === right + 1;
  if (
    isBeside &&
    left < right &&
    rows.length > 1 &&
    areLikeSurnames(worded.map(({ cells }) => cells[column] ?? ''))
  )
    return true;
  return (
    (isBeside || worded.length < rows.length) &&
    worded.some(({ cells }) => PARTICLES.test(cells[column] ?? ''))
  );
}

/** A club's towns, like its answers to a question, repeat. Its surnames seldom do. */
function areLikeSurnames(cells: readonly string[]): boolean {
  return 3 * new Set(cells.filter((cell) => SURNAME.test(cell))).size > 2 * cells.length;
}

export function partInDoubt(header: Row, columns: readonly number[]): UnreadableFile {
  const labels = columns.map((index) => quoted(labelOf(header, index)));
  return unclearName(header, `${labels.join(' or ')} could hold a part of the name.`);
}

export function unclearName(header: Row, message: string): UnreadableFile {
  return new UnreadableFile('unclear-name', faultText({ line: header.line, message }), labelsOf(header));
}

export function labelsOf(header: Row): string[] {
  const width = header.cells.findLastIndex(Boolean) + 1;
  return header.cells.slice(0, width).map((_, index) => labelOf(header, index));
}

/** A heading as it is written goes before one that only has the same key, as `Name` and `Name (first)` have. */
export function chosenColumns(header: Row, chosen: readonly string[]): number[] {
  const labels = header.cells.map((_, index) => labelOf(header, index));
  const columns = chosen.map((heading) => {
    const isExact = labels.includes(heading);
    const [index, other] = labels.flatMap((label, at) =>
      (isExact ? label === heading : headingKey(label) === headingKey(heading)) ? at : [],
    );
    if (index === undefined) throw unclearName(header, `No column is headed ${quoted(heading)}.`);
    if (other !== undefined)
      throw unclearName(header, `Two columns are headed ${quoted(heading)}. Rename one.`);
    return index;
  });
  return [...new Set(columns)];
}
