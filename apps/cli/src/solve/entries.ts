import { parse } from 'csv-parse/sync';
import { Failure } from '../failure.js';

/** A position as somebody wrote it. */
export interface Entry {
  readonly where: string;
  readonly text: string;
  /** Whether it came in a field of its own, so that all of it is moves. */
  readonly isField: boolean;
  /** What stood beside it, which may name its board. */
  readonly beside?: Fields;
}

type Fields = Partial<Record<string, unknown>>;

const OPENS_JSON = /^\s*(?:"moves"\s*:\s*)?[[{]/;
const HEADING = /(?:^|[,;\t]) *"?(?:moves|position)"? *(?:[,;\t]|$)/i;

/** Finds the positions in lines of plain text, in JSON, or in CSV with a heading `moves` or `position`. */
export class Entries {
  private lineNumber = 0;
  private table?: { readonly delimiter: string; readonly headings: readonly string[] };
  /** JSON that has begun, and how many of its brackets are open. */
  private unclosed?: { readonly where: string; readonly lines: string[]; depth: number };

  read(lines: readonly string[]): Entry[] {
    return lines.flatMap((typed) => {
      const [line, where] = [typed.normalize('NFKC'), `Line ${++this.lineNumber}`];
      if (!this.table && OPENS_JSON.test(line)) this.unclosed ??= { where, lines: [], depth: 0 };
      const json = this.unclosed;
      if (!json) return this.fromLine(line, where);

      json.lines.push(line);
      json.depth += bracketsOpenedBy(line);
      if (json.depth > 0) return [];
      this.unclosed = undefined;
      return this.fromLine(json.lines.join(' '), json.where);
    });
  }

  /** Once the input has ended. */
  requireClosed(): void {
    if (this.unclosed) throw new Failure(`${this.unclosed.where} opens a bracket that is never closed.`);
  }

  private fromLine(line: string, where: string): Entry[] {
    // An empty row, and what Excel puts above a table.
    if (/^[\s,;]*$|^sep=.$/.test(line)) return [];
    const json = jsonIn(line);
    if (json) return fromJson(json, where);

    if (HEADING.test(line)) {
      const delimiter = /[,;\t]/.exec(line)?.[0] ?? '\t';
      this.table = { delimiter, headings: cellsOf(line.toLowerCase(), delimiter) };
      return [];
    }
    if (!this.table) return [{ where, text: line, isField: false }];

    const { delimiter, headings } = this.table;
    const cells = cellsOf(line, delimiter);
    if (cells.slice(headings.length).some(Boolean)) return [{ where, text: line, isField: true }];
    return fromJson(Object.fromEntries(headings.map((heading, index) => [heading, cells[index]])), where);
  }
}

function cellsOf(line: string, delimiter: string): string[] {
  return parse(line, { delimiter, trim: true, relax_quotes: true, skip_records_with_error: true })[0] ?? [];
}

function bracketsOpenedBy(line: string): number {
  const brackets = line.replace(/"(?:[^"\\]|\\.)*"|[^[\]{}]/g, '');
  return 2 * brackets.replace(/[\]}]/g, '').length - brackets.length;
}

function jsonIn(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text) as object;
  } catch {
    return undefined;
  }
}

/** A list of columns, a game, this command's own answer, or a list or a page of those. */
function fromJson(json: unknown, where: string): Entry[] {
  const beside = (json ?? {}) as Fields;
  const value = beside.items ?? beside.moves ?? beside.position ?? json;
  const isList = Array.isArray(value) && (beside.items !== undefined || !value.every(isColumn));
  if (isList) return value.flatMap((item, index) => fromJson(item, `${where}, item ${index + 1}`));
  return [{ where, text: typeof value === 'string' ? value : JSON.stringify(value), isField: true, beside }];
}

function isColumn(item: unknown): boolean {
  return typeof item === 'number' || (typeof item === 'string' && item.length === 1);
}
