import type { Command } from 'commander';
import { CLASSIC, defaultConnect, InvalidBoard, requirePlayable, type Shape } from '#rules';
import { EXIT, Failure } from './failure.js';
import { wholeNumber } from './options.js';

export function withBoardOptions(command: Command): Command {
  return command
    .option('--columns <n>', 'width of the board (default: 7)', wholeNumber)
    .option('--rows <n>', 'height of the board (default: 6)', wholeNumber)
    .option('--connect <n>', 'how many in a line win (default: 4)', wholeNumber);
}

/** A board that cannot be played is wrong usage. A server's limit on a side is its own to tell. */
export function shapeOf({
  columns = CLASSIC.columns,
  rows = CLASSIC.rows,
  connect = defaultConnect(columns, rows),
}: Partial<Shape>): Shape {
  try {
    requirePlayable({ columns, rows, connect });
    return { columns, rows, connect };
  } catch (error) {
    throw error instanceof InvalidBoard ? new Failure(error.message, EXIT.wrongUsage) : error;
  }
}
