import { type Cell, type Grid, markAt } from './grid.js';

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

/** How many cells in a row, after this one, have its mark. */
function runFrom(grid: Grid, { column, row }: Cell, right: number, up: number): number {
  const mark = markAt(grid, column, row);
  let steps = 1;
  while (markAt(grid, column + steps * right, row + steps * up) === mark) steps++;
  return steps - 1;
}
