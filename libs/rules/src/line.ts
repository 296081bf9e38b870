import { type Cell, EMPTY, type Grid, markAt, widthOf } from './grid.js';

const DIRECTIONS = [
  { right: 0, up: 1 },
  { right: 1, up: 0 },
  { right: 1, up: 1 },
  { right: 1, up: -1 },
];

/** Every cell that is in a line of `connect` or more with this one, left to right and bottom to top. */
export function lineThrough(grid: Grid, cell: Cell, connect: number): Cell[] | null {
  const others: Cell[] = [];
  for (const { right, up } of DIRECTIONS) {
    const ahead = runFrom(grid, cell, right, up);
    const behind = runFrom(grid, cell, -right, -up);
    if (behind + 1 + ahead < connect) continue;

    for (let step = -behind; step <= ahead; step++) {
      if (step !== 0) others.push({ column: cell.column + step * right, row: cell.row + step * up });
    }
  }
  if (others.length === 0) return null;
  return [cell, ...others].sort((a, b) => a.column - b.column || a.row - b.row);
}

/** Whether some `connect` cells in a line hold only this mark, but for at most `discs` empty ones. */
export function canFillLine(grid: Grid, mark: string, connect: number, discs: number): boolean {
  for (const lane of lanesOf(grid)) {
    let [length, empty] = [0, 0];
    for (const [index, cell] of lane.entries()) {
      if (cell !== mark && cell !== EMPTY) {
        [length, empty] = [0, 0];
        continue;
      }
      if (cell === EMPTY) empty++;
      if (++length > connect && lane[index - connect] === EMPTY) empty--;
      if (length >= connect && empty <= discs) return true;
    }
  }
  return false;
}

/** The marks of each column, row and diagonal, from edge to edge. */
function* lanesOf(grid: Grid): Generator<string[]> {
  const columns = widthOf(grid);
  for (const { right, up } of DIRECTIONS) {
    for (let column = 1; column <= columns; column++) {
      for (let row = 1; row <= grid.length; row++) {
        if (markAt(grid, column - right, row - up) === undefined)
          yield laneFrom(grid, { column, row }, right, up);
      }
    }
  }
}

function laneFrom(grid: Grid, { column, row }: Cell, right: number, up: number): string[] {
  const lane: string[] = [];
  for (;;) {
    const mark = markAt(grid, column + lane.length * right, row + lane.length * up);
    if (mark === undefined) return lane;
    lane.push(mark);
  }
}

/** How many cells in a row, after this one, have its mark. */
function runFrom(grid: Grid, { column, row }: Cell, right: number, up: number): number {
  const mark = markAt(grid, column, row);
  let steps = 1;
  while (markAt(grid, column + steps * right, row + steps * up) === mark) steps++;
  return steps - 1;
}
