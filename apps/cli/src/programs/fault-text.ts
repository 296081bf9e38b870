import type { Fault, Position } from '#contest';
import { drawBoard } from '#rules';

/** A larger board would fill the screen. */
const MOST_DRAWN = 20;

/** For a program's author: what went wrong, in which position, and what the program said. */
export function faultText(heading: string, { name, why, errors }: Fault, position?: Position): string {
  const said =
    errors.length > 0
      ? ['Its standard error ended with:', ...errors.map((line) => `  ${line.replaceAll('\t', '  ')}`)]
      : [];
  const isOfTheFile = name === 'syntax error' || name === 'no agent';
  const lines = [why, ...(position && !isOfTheFile ? positionLines(position) : []), ...said];
  return [heading, ...lines.map((line) => `  ${line}`)].join('\n');
}

function positionLines({ board, columns, rows, moves, turn }: Position): string[] {
  const played =
    moves.length > 0 ? `after ${moves.join(columns > 9 ? ' ' : '')} (columns from 1)` : 'on the empty board';
  return [
    `It was ${turn}, ${played}:`,
    ...(Math.max(columns, rows) <= MOST_DRAWN ? drawBoard(board).split('\n') : []),
  ];
}
