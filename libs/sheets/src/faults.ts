/** What is wrong with one line, counted as an editor counts. */
export interface Fault {
  readonly line: number;
  readonly message: string;
}

/** Nothing can be read from the file. A caller adds how to name an encoding, a name's columns or a sheet. */
export class UnreadableFile extends Error {
  override readonly name = 'UnreadableFile';

  constructor(
    readonly code:
      'too-large' | 'not-text' | 'not-in-encoding' | 'not-a-table' | 'unclear-name' | 'unclear-sheet',
    message: string,
    /** The headings or the sheets, if it is unclear which are meant. */
    readonly choices: readonly string[] = [],
  ) {
    super(message);
  }
}

export function faultText({ line, message }: Fault): string {
  return `Line ${line}: ${message}`;
}

export function notATable(line: number, message: string): UnreadableFile {
  return new UnreadableFile('not-a-table', faultText({ line, message }));
}

const LONGEST_QUOTE = 60;

/** A cell for a message: on one line, and with nothing that would reorder the text around it. */
export function quoted(cell: string): string {
  const shown = cell.length > LONGEST_QUOTE ? `${cell.slice(0, LONGEST_QUOTE)}…` : cell;
  return `"${shown.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '\uFFFD')}"`;
}

/** Thrown by the reader of one cell, which does not know its line or its heading. */
export class UnclearCell extends Error {}
