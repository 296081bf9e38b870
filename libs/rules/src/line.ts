import { type Cell, type Grid, markAt } from './grid.js';

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/** Every cell that is in a line of `connect` or more with this one, left to right and bottom to top. */
export function lineThrough(grid: Grid, cell: Cell, connect: number): Cell[] | null {
  const others: Cell[] = [];
  for (const [right, up] of DIRECTIONS) {
    const neighbours = [...runFrom(grid, cell, right, up), ...runFrom(grid, cell, -right, -up)];
    if (neighbours.length + 1 >= connect) others.push(...neighbours);
  }
  if (others.length === 0) return null;
  return [cell, ...others].sort((a, b) => a.column - b.column || a.row - b.row);
}

function runFrom(grid: Grid, start: Cell, right: number, up: number): Cell[] {
  const mark = markAt(grid, start.column, start.row);
  const run: Cell[] = [];
  let column = start.column + right;
  let row = start.row + up;
  while (markAt(grid, column, row) === mark) {
    run.push({ column, row });
    column += right;
    row += up;
  }
  return run;
}
