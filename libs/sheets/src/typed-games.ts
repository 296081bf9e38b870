import { RECORDED_WINNERS } from '#contract';
import type { Shape } from '#rules';
import { looksLikeSize, readSize } from './board-size.js';
import { type DateNotation, looksLikeDate, looksLikeTime, readDate, withTime } from './dates.js';
import { type Fault, notATable, quoted } from './faults.js';
import { GameRow, readBoolean, readWholeNumber, type SheetGame } from './game-row.js';
import { type Columns, findColumns, headingKey, refuseMisspelt } from './headings.js';
import { isMatchHeader } from './match-csv.js';
import { type MoveNotation, readMoves } from './moves.js';
import type { Row } from './rows.js';
import { isRemark, labelOf, overflows, unreadCells } from './table.js';
import { readWinner } from './winner.js';

export const TYPED_HEADINGS = {
  first: ['first', 'firstplayer', 'player1', 'pierwszy', 'gracz1'],
  second: ['second', 'secondplayer', 'player2', 'drugi', 'gracz2'],
  moves: ['moves', 'ruchy'],
  played_at: [
    'playedat',
    'playedon',
    'dateplayed',
    'gamedate',
    'date',
    'datetime',
    'played',
    'when',
    'datagry',
    'data',
  ],
  winner: ['winner', 'result', 'zwyciezca', 'wynik'],
  columns: ['columns', 'cols', 'kolumny', 'width', 'boardwidth', 'szerokosc'],
  rows: ['rows', 'wiersze', 'height', 'boardheight', 'wysokosc'],
  connect: ['connect'],
  rated: ['rated', 'ranked'],
  opening_discs: ['openingdiscs'],
};

/** These are read only where their cells fit: `Board` may number the tables, and `Time` may be `5 min`. */
const TIME_HEADINGS = ['time', 'starttime', 'timeplayed', 'godzina', 'godz'];
const SIZE_HEADINGS = ['board', 'boardsize', 'size', 'grid', 'plansza'];

type Column = keyof typeof TYPED_HEADINGS | 'time' | 'size';

export type Notation = Omit<MoveNotation, 'columns'> & DateNotation;

export function typedColumns(header: Row, rows: readonly Row[]): Columns<Column> {
  const columns: Columns<Column> = findColumns(header, TYPED_HEADINGS);
  const keys = header.cells.map(headingKey);
  const find = (headings: string[], fits: (cell: string) => boolean): number =>
    keys.findIndex(
      (key, index) => headings.includes(key) && rows.some(({ cells }) => fits(cells[index] ?? '')),
    );
  const [time, size] = [find(TIME_HEADINGS, looksLikeTime), find(SIZE_HEADINGS, looksLikeSize)];
  if (time >= 0 && columns.played_at !== undefined) columns.time = time;
  if (size >= 0) columns.size = size;
  return columns;
}

/** The reader of the rows under this header, in a sheet that a person has filled in. */
export function typedGames(
  header: Row,
  rows: readonly Row[],
  notation: Notation,
): (row: Row) => SheetGame | Fault[] {
  const columns = typedColumns(header, rows);
  const absent = Object.keys(TYPED_HEADINGS).filter((column) => !(column in columns));
  refuseMisspelt(header, columns, absent);
  const missing = ['first', 'second', 'winner or moves'].filter((needed) =>
    needed.split(' or ').every((column) => absent.includes(column)),
  );
  if (missing.length > 0)
    throw notATable(
      header.line,
      `The header needs first, second, and winner or moves. It lacks ${missing.join(' and ')}.`,
    );
  if (columns.played_at === undefined) refuseUnreadDates(header, rows, columns);
  // A match separates all moves and names no winner, so `12` is one move, and `first` is no program's name.
  const isOfMatch = isMatchHeader(header) && !notation.fromZero;

  return (row) => {
    const { line } = row;
    if (isRemark(row) && !row.cells[columns.second ?? -1])
      return [{ line, message: 'It looks like a remark or a total. Remove the line.' }];
    if (movesSpill(row, header, columns))
      return [
        {
          line,
          message: 'The moves spill into the next cells. Put them in double quotes, or spaces between them.',
        },
      ];
    if (overflows(row, header))
      return [
        {
          line,
          message:
            'It has more cells than the header. Put a cell that has a comma or a semicolon in double quotes.',
        },
      ];

    const cells = new GameRow(row, header, columns);
    const [first, second, board] = [cells.name('first'), cells.name('second'), boardIn(cells)];
    const game = {
      line,
      first,
      second,
      ...board,
      moves: Uint16Array.from(
        cells.optional('moves', (cell) =>
          isOfMatch && /^[1-9]\d+$/.test(cell) && Number(cell) <= board.columns
            ? [Number(cell)]
            : readMoves(cell, { ...notation, columns: board.columns }),
        ) ?? [],
      ),
      openingDiscs: cells.optional('opening_discs', readWholeNumber),
      playedAt: timeOfPlayIn(cells, notation),
      winner: cells.optional(
        'winner',
        (cell) =>
          RECORDED_WINNERS.find((word) => isOfMatch && word === cell) ?? readWinner(cell, first, second),
      ),
      rated: cells.optional('rated', readBoolean),
    };
    return cells.faults.length > 0 ? cells.faults : game;
  };
}

/** The games would count as played today, and be recorded again once the heading is corrected. */
function refuseUnreadDates(header: Row, rows: readonly Row[], columns: Columns<Column>): void {
  const tallies = header.cells.map((_, index) => ({
    label: labelOf(header, index),
    filled: 0,
    dates: 0,
    hasDamagedDate: false,
  }));
  for (const [index, cell] of unreadCells(header, rows, Object.values(columns))) {
    const tally = tallies[index] as (typeof tallies)[number];
    tally.filled++;
    if (looksLikeDate(cell)) tally.dates++;
    tally.hasDamagedDate ||= /^(\d{5}|\d\d?[-./]\d)/.test(cell);
  }
  const dates = tallies.find(
    ({ label, filled, dates, hasDamagedDate }) =>
      (filled > 0 && 2 * dates >= filled) ||
      (hasDamagedDate && /(^|[^a-z])(dat[ae]|day|dzie[nń]|timestamp)($|[^a-z])/i.test(label)),
  );
  if (dates)
    throw notATable(
      header.line,
      `The column ${quoted(dates.label)} seems to hold dates, and is not read. Head it "date" if the games were played then. If not, add a column "date", which may be empty.`,
    );
}

function boardIn(cells: GameRow<Column>): Shape {
  const faults = cells.faults.length;
  const board = cells.board();
  if (cells.faults.length > faults) return board;
  const size = cells.optional('size', (cell) =>
    readSize(cell, {
      columns: cells.optional('columns', readWholeNumber),
      rows: cells.optional('rows', readWholeNumber),
    }),
  );
  return size ? cells.board(size) : board;
}

function timeOfPlayIn(cells: GameRow<Column>, notation: DateNotation): string | undefined {
  const date = cells.optional('played_at', (cell) => readDate(cell, notation));
  if (!date && cells.text('played_at')) return undefined;
  return cells.optional('time', (cell) => withTime(date, cell)) ?? date;
}

/** `4,4,5` with no quotes reads as one move, and numbers in the cells after it. */
function movesSpill({ cells }: Row, header: Row, { moves, played_at, winner }: Columns<Column>): boolean {
  if (moves === undefined) return false;
  const next = moves + 1;
  if (![moves, next].every((index) => /^\[?1?\d\]?$/.test(cells[index] ?? ''))) return false;
  return cells.length > header.cells.length || !header.cells[next] || next === played_at || next === winner;
}
