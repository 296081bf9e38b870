import type { Cell, Game } from '#client';
import { drawBoard } from '#rules';
import { printable, type Shell } from './shell.js';

/** ANSI styles. */
const STYLE = { bold: 1, underline: 4, inverse: 7, red: 31, green: 32 };

export function wantsColor({ env, stdout }: Pick<Shell, 'env' | 'stdout'>): boolean {
  if (env.NO_COLOR) return false;
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== '0';
  return stdout.isTTY === true && env.TERM !== 'dumb';
}

/** Discs keep their letters in colour too: red and green are the pair that many people cannot tell apart. */
export function paintBoard(
  { board, moves, result }: Pick<Game, 'board' | 'moves' | 'result'>,
  inColor: boolean,
): string {
  const grid = board.map(printable);
  if (!inColor) return drawBoard(grid);

  const column = moves.at(-1) ?? 0;
  const last = { column, row: moves.filter((move) => move === column).length };

  return drawBoard(grid, (mark, color, cell) => {
    const isHere = (other: Cell): boolean => other.column === cell.column && other.row === cell.row;
    const emphasis = result?.line.some(isHere) ? [STYLE.inverse] : isHere(last) ? [STYLE.underline] : [];
    return `\u001B[${[STYLE.bold, STYLE[color], ...emphasis].join(';')}m${mark}\u001B[0m`;
  });
}
