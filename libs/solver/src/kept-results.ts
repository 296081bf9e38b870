import { isCritical, isGood } from './good-move.js';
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
    const wasKept = isGood(solver, before, outcome, column);
    if (wasKept && !isCritical(solver, before, outcome)) continue;
    criticalMoves++;
    if (wasKept) kept++;
  }
  return { criticalMoves, kept };
}
