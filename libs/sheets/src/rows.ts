import { CsvError, parse } from 'csv-parse/sync';
import type { Fault } from './faults.js';

export interface Row {
  /** Where it begins. */
  readonly line: number;
  /** Trimmed. */
  readonly cells: readonly string[];
}

/** A string and a place in a list for each cell would take up to ten times the room of the file. */
class PackedRow implements Row {
  private readonly json: string;

  constructor(
    readonly line: number,
    cells: readonly string[],
  ) {
    this.json = JSON.stringify(cells);
  }

  get cells(): readonly string[] {
    return JSON.parse(this.json) as string[];
  }
}

/** For a row whose cells are asked for many times. */
export function unpacked({ line, cells }: Row): Row {
  return { line, cells };
}

const OPEN_QUOTE = 'A quotation mark opens a cell here, and none closes it at the end of the cell.';

/** The first `most` rows that are not empty. The text's lines end in LF. */
export function readRows(
  text: string,
  delimiter: string | string[],
  most: number,
): { rows: Row[]; fault?: Fault } {
  const rows: Row[] = [];
  let brokenLine: number | undefined;
  let [lastLine, emptyLines] = [0, 0];
  try {
    // The parser is slow over a row of another length than the first, and a sheet may end in a million empty ones.
    parse(text.replace(/^[,;\t ]+$/gm, ''), {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      trim: true,
      to: most,
      on_record(record: string[], { lines, empty_lines }) {
        const line = lastLine + 1 + empty_lines - emptyLines;
        [lastLine, emptyLines] = [lines, empty_lines];
        // The parser keeps a quote that is not closed properly, and may have taken whole rows into that cell.
        if (record.some((cell) => cell.startsWith('"') && cell.includes('\n'))) brokenLine ??= line;

        const cells = record.map((cell) => cell.trim());
        if (!cells.some(Boolean)) return null;
        rows.push(new PackedRow(line, cells));
        // Only a record that is returned counts towards `to`.
        return [];
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    brokenLine ??= lastLine + 1 + Number(error.empty_lines) - emptyLines;
  }
  return { rows, fault: brokenLine === undefined ? undefined : { line: brokenLine, message: OPEN_QUOTE } };
}

/** A row's number, like `7` or `7.` */
export function isOrdinal(cell: string): boolean {
  return /^\d+([.)]|[.,]0+)?$/.test(cell);
}
