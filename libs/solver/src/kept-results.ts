import { SIGN } from './outcome.js';
import type { Solver } from './solver.js';

export interface KeptResults {
  /** Those from a win or a draw, where some open column would have made that outcome worse. */
  readonly criticalMoves: number;
  readonly kept: number;
}

/** 0 for the player who began. */
export type Side = 0 | 1;

/** It works back from the end, where positions are easy and fill the table. It has no budget, so it needs a book or a small board. */
export function keptResults(
  solver: Solver,
  moves: readonly number[],
  side: Side,
  openingDiscs = 0,
): KeptResults {
  let [criticalMoves, kept] = [0, 0];
  for (const [played, column] of [...moves.entries()].reverse()) {
    if (played % 2 !== side || played < openingDiscs) continue;
    const before = moves.slice(0, played);
    const outcome = solver.outcome(before);
    if (outcome === 'loss') continue;

    const keeps = (open: number): boolean => solver.reaches(before, open, SIGN[outcome]);
    const wasKept = keeps(column);
    if (wasKept && openColumns(solver, before).every(keeps)) continue;
    criticalMoves++;
    if (wasKept) kept++;
  }
  return { criticalMoves, kept };
}

/** The edges come first, since they tend to be the worst, and one bad column is enough. */
function openColumns({ shape: { columns, rows } }: Solver, moves: readonly number[]): number[] {
  const middle = (columns + 1) / 2;
  return Array.from({ length: columns }, (_, index) => index + 1)
    .filter((open) => moves.filter((column) => column === open).length < rows)
    .sort((a, b) => Math.abs(b - middle) - Math.abs(a - middle));
}
