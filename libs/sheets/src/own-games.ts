import { GAME_STATUSES, readId } from '#contract';
import { COLORS, opponentOf } from '#rules';
import { type DateNotation, readDate } from './dates.js';
import { type Fault, notATable, UnclearCell } from './faults.js';
import { GameRow, readBoolean, readWholeNumber, type SheetGame } from './game-row.js';
import { findColumns, headingKey, type Headings } from './headings.js';
import { LAST_COLUMN, readMoves } from './moves.js';
import type { Row } from './rows.js';
import { overflows } from './table.js';

export type SkipReason = 'unfinished' | 'cancelled' | 'voided' | 'computer' | 'erased';

const NEEDED = [
  'id',
  'status',
  'columns',
  'rows',
  'connect',
  'rated',
  'voided',
  'first',
  'redName',
  'greenName',
  'winner',
  'moves',
  'finishedAt',
] as const;

/** Older releases have no `computer` or `openingDiscs`. */
const OPTIONAL = ['redId', 'greenId', 'moveCount', 'computer', 'openingDiscs'] as const;

type Column = (typeof NEEDED | typeof OPTIONAL)[number];

export const OWN_HEADINGS = Object.fromEntries(
  [...NEEDED, ...OPTIONAL].map((column): [string, readonly string[]] => [column, [headingKey(column)]]),
) as Headings<Column>;

export function isOwnHeader(keys: readonly string[]): boolean {
  return keys.includes('redname') && keys.includes('greenname') && !keys.includes('second');
}

/** The reader of the rows under this header, in the games CSV that Fourfold writes. */
export function ownGames(
  header: Row,
  notation: DateNotation,
): (row: Row) => SheetGame | SkipReason | Fault[] {
  const columns = findColumns(header, OWN_HEADINGS);
  const missing = NEEDED.filter((column) => !(column in columns));
  if (missing.length > 0)
    throw notATable(header.line, `This looks like Fourfold's games CSV, but it lacks ${missing.join(', ')}.`);
  const lineOf = new Map<string, number>();

  return (row) => {
    if (overflows(row, header)) return [{ line: row.line, message: 'It has more cells than the header.' }];
    const cells = new GameRow(row, header, columns);
    const read = reasonToSkip(cells) ?? gameIn(cells, notation);

    if (typeof read !== 'string' && read.id) {
      const earlier = lineOf.get(read.id);
      if (earlier) cells.refuse(`It has the id of the game on line ${earlier}. Remove one.`);
      else lineOf.set(read.id, row.line);
    }
    return cells.faults.length > 0 ? cells.faults : read;
  };
}

function reasonToSkip(cells: GameRow<Column>): SkipReason | undefined {
  const status = cells.required('status', oneOf(GAME_STATUSES));
  if (status !== 'finished') return status === 'cancelled' ? 'cancelled' : 'unfinished';
  if (cells.required('voided', readBoolean)) return 'voided';
  if (cells.text('computer')) return 'computer';
  return COLORS.some((color) => cells.text(`${color}Id`) && !cells.text(`${color}Name`))
    ? 'erased'
    : undefined;
}

function gameIn(cells: GameRow<Column>, notation: DateNotation): SheetGame {
  const color = cells.required('first', oneOf(COLORS)) ?? 'red';
  const winner = cells.optional('winner', oneOf([...COLORS, 'draw'])) ?? 'draw';
  const board = cells.board();
  const count = cells.optional('moveCount', readWholeNumber);

  const moves = cells.optional('moves', (cell) =>
    count === 1
      ? [readOnlyMove(cell)]
      : readMoves(cell, {
          columns: board.columns,
          fromZero: false,
          fromZeroAdvice: 'the file has been changed',
        }),
  );
  if (cells.faults.length === 0 && count !== undefined && count !== (moves?.length ?? 0))
    cells.refuse(
      `moveCount is ${count}, but the moves number ${moves?.length ?? 0}. Download the file again.`,
    );

  return {
    line: cells.row.line,
    id: cells.required('id', (cell) => readId(cell) ?? unclear('That is not the id of a game.')),
    first: cells.name(`${color}Name`),
    second: cells.name(`${opponentOf(color)}Name`),
    color,
    ...board,
    moves: Uint16Array.from(moves ?? []),
    openingDiscs: cells.optional('openingDiscs', readWholeNumber),
    playedAt: cells.required('finishedAt', (cell) => readDate(cell, notation)),
    winner: winner === 'draw' ? 'draw' : winner === color ? 'first' : 'second',
    rated: cells.required('rated', readBoolean),
  };
}

function readOnlyMove(cell: string): number {
  const column = readWholeNumber(cell);
  return column <= LAST_COLUMN ? column : unclear('No board has that column.');
}

function oneOf<Word extends string>(words: readonly Word[]): (cell: string) => Word {
  return (cell) =>
    words.find((word) => word === cell.toLowerCase()) ?? unclear(`It must be one of: ${words.join(', ')}.`);
}

function unclear(message: string): never {
  throw new UnclearCell(message);
}
