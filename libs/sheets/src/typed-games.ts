import { readDate } from './dates.js';
import { type Fault, notATable } from './faults.js';
import { GameRow, readBoolean, type SheetGame } from './game-row.js';
import { type Columns, findColumns, refuseMisspelt } from './headings.js';
import { type MoveNotation, readMoves } from './moves.js';
import type { Row } from './rows.js';
import { isRemark, overflows } from './table.js';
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
  columns: ['columns', 'cols', 'kolumny'],
  rows: ['rows', 'wiersze'],
  connect: ['connect'],
  rated: ['rated'],
};

type Column = keyof typeof TYPED_HEADINGS;

export type Counting = Omit<MoveNotation, 'columns'>;

/** The reader of the rows under this header, in a sheet that a person has filled in. */
export function typedGames(header: Row, counting: Counting): (row: Row) => SheetGame | Fault[] {
  const columns = findColumns(header, TYPED_HEADINGS);
  const absent = Object.keys(TYPED_HEADINGS).filter((column) => !(column in columns));
  refuseMisspelt(header, columns, absent);
  const missing = ['first', 'second', 'moves'].filter((column) => absent.includes(column));
  if (missing.length > 0)
    throw notATable(
      header.line,
      `The header needs first, second and moves. It lacks ${missing.join(' and ')}.`,
    );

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
    const [first, second, board] = [cells.name('first'), cells.name('second'), cells.board()];
    const game = {
      line,
      first,
      second,
      ...board,
      moves:
        cells.optional('moves', (cell) => readMoves(cell, { ...counting, columns: board.columns })) ?? [],
      playedAt: cells.optional('played_at', readDate),
      winner: cells.optional('winner', (cell) => readWinner(cell, first, second)),
      rated: cells.optional('rated', readBoolean),
    };
    return cells.faults.length > 0 ? cells.faults : game;
  };
}

/** `4,4,5` with no quotes reads as one move, and numbers in the cells after it. */
function movesSpill({ cells }: Row, header: Row, { moves = 0, played_at, winner }: Columns<Column>): boolean {
  const next = moves + 1;
  if (![moves, next].every((index) => /^\[?1?\d\]?$/.test(cells[index] ?? ''))) return false;
  return cells.length > header.cells.length || !header.cells[next] || next === played_at || next === winner;
}
