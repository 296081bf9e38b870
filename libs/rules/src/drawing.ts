import { type Color, COLORS } from './color.js';
import { type Cell, type Grid, MARK, widthOf } from './grid.js';

/** Dresses a disc's mark, with terminal colours for example. The result must look one character wide. */
export type Paint = (mark: string, color: Color, cell: Cell) => string;

export function drawBoard(grid: Grid, paint: Paint = (mark) => mark): string {
  const columns = widthOf(grid);
  const cellWidth = String(columns).length;
  const padding = ' '.repeat(cellWidth - 1);

  const rows = grid.map((marks, top) => {
    const cells = marks.split('').map((mark, left) => {
      const color = COLORS.find((candidate) => MARK[candidate] === mark);
      return padding + (color ? paint(mark, color, { column: left + 1, row: grid.length - top }) : mark);
    });
    return `| ${cells.join(' ')} |`;
  });
  const numbers = Array.from({ length: columns }, (_, left) => String(left + 1).padStart(cellWidth));

  return [...rows, `  ${numbers.join(' ')}`].join('\n');
}
