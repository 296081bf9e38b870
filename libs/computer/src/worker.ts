// Searches block their thread, so they run here.

import { getPriority, setPriority } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { isSolvable, type Shape } from '#rules';
import {
  analyse,
  chooseColumn,
  type Judgement,
  type KeptResults,
  keptResults,
  type Level,
  type Side,
  Solver,
} from '#solver';

// Players' requests come first. Only on Linux does this apply to the thread, and not to the whole process.
if (process.platform === 'linux') setPriority(Math.max(8, getPriority()));

export interface Search {
  readonly shape: Shape;
  readonly moves: readonly number[];
}

export interface MoveSearch extends Search {
  readonly level: Level;
  readonly usualMs: number;
  /** How long `perfect` may take where it must. */
  readonly atMostMs: number;
}

export interface SideSearch extends Search {
  readonly side: Side;
  readonly openingDiscs: number;
}

let solver: Solver | undefined;

export function move({ level, shape, moves, usualMs, atMostMs }: MoveSearch): number {
  const start = performance.now();
  const timeUsed = (): number => (usualMs > 0 ? (performance.now() - start) / usualMs : 1);
  const means = {
    random: Math.random,
    timeUsed,
    isOverdue: () => performance.now() - start >= atMostMs,
    solver: (level === 'hard' || level === 'perfect') && isSolvable(shape) ? solverFor(shape) : undefined,
  };
  return chooseColumn(level, shape, moves, means);
}

export function analysis({ shape, moves }: Search): Judgement[] {
  return analyse(solverFor(shape), moves);
}

export function count({ shape, moves, side, openingDiscs }: SideSearch): KeptResults {
  return keptResults(solverFor(shape), moves, side, openingDiscs);
}

/** One is kept, with its 32 MB table, for as long as the board stays the same. */
function solverFor(shape: Shape): Solver {
  if (!solver || !isDeepStrictEqual(solver.shape, shape)) solver = new Solver(shape);
  return solver;
}
