import { NEVER } from './budget.js';
import { type Outcome, SIGN } from './outcome.js';
import type { Solver } from './solver.js';

/** A move is good if it keeps the position's `outcome`, however slowly. Any other is a mistake. */
export function isGood(
  solver: Solver,
  moves: readonly number[],
  outcome: Outcome,
  column: number,
  isOutOfTime = NEVER,
): boolean {
  return outcome === 'loss' || solver.reaches(moves, column, SIGN[outcome], isOutOfTime);
}

/** Whether some open column is a mistake. Only such positions tell anything of a player. */
export function isCritical(
  solver: Solver,
  moves: readonly number[],
  outcome: Outcome,
  isOutOfTime = NEVER,
): boolean {
  return !openColumns(solver, moves).every((column) => isGood(solver, moves, outcome, column, isOutOfTime));
}

/** The edges come first, since they tend to be the worst, and one bad column is enough. */
function openColumns({ shape: { columns, rows } }: Solver, moves: readonly number[]): number[] {
  const middle = (columns + 1) / 2;
  return Array.from({ length: columns }, (_, index) => index + 1)
    .filter((open) => moves.filter((column) => column === open).length < rows)
    .sort((a, b) => Math.abs(b - middle) - Math.abs(a - middle));
}
