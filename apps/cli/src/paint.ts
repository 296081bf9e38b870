import { styleText } from 'node:util';
import type { Cell, Game } from '#client';
import { drawBoard } from '#rules';
import { printable, type Shell } from './shell.js';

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
    const styles: Parameters<typeof styleText>[0] = ['bold', color];
    if (result?.line.some(isHere)) styles.push('inverse');
    else if (isHere(last)) styles.push('underline');
    // `wantsColor` has decided, for the shell's own stream.
    return styleText(styles, mark, { validateStream: false });
  });
}
