import type { Shape } from '#rules';
import { type IsOutOfTime, NEVER, unlessOutOfTime } from './budget.js';
import { Field, WIN } from './field.js';
import { candidatesOn, lookAhead } from './look-ahead.js';
import { perfectColumn } from './perfect.js';
import type { Solver } from './solver.js';

export type Level = 'easy' | 'medium' | 'hard' | 'perfect';

export interface Means {
  /** From 0 up to 1. */
  readonly random: () => number;
  /** The share of its time that has gone. */
  readonly timeUsed: () => number;
  /** `perfect` goes past its time to keep a win or a draw, but not past this. */
  readonly isOverdue?: IsOutOfTime;
  /** For this board, if it can have one. */
  readonly solver?: Solver;
}

const EASY_BLOCKS = 0.75;
const MEDIUM = { depth: 4, noise: 24 };

/** How far `perfect` looks when it has no time left for the outcome. It takes a few milliseconds. */
const OVERDUE_DEPTH = 6;

/** The share of its time in which it looks for the exact score. */
const SOLVING = 0.8;

/** A column, from 1, for a game that is not over. */
export function chooseColumn(level: Level, shape: Shape, moves: readonly number[], means: Means): number {
  const { random, timeUsed, isOverdue = NEVER, solver } = means;
  const isOutOfTime = (): boolean => timeUsed() >= 1;
  const field = new Field(shape, moves);

  if (level === 'easy') return 1 + carelessly(field, random);
  if (level === 'medium')
    return 1 + lookAhead(field, MEDIUM.depth, isOutOfTime, () => MEDIUM.noise * random());

  const isForced = (candidatesOn(field)[0]?.urgency ?? 0) >= WIN / 2;
  const isLate = (): boolean => timeUsed() >= SOLVING;
  const solved =
    solver && !isForced
      ? unlessOutOfTime(() =>
          level === 'perfect'
            ? perfectColumn(solver, moves, random, isLate, isOverdue)
            : bestColumn(solver, moves, isLate),
        )
      : undefined;
  if (solved) return solved;
  return (
    1 +
    (level === 'perfect'
      ? lookAhead(field, OVERDUE_DEPTH, NEVER, random)
      : lookAhead(field, Infinity, isOutOfTime, random))
  );
}

/** It takes a win, mostly sees a threat, and otherwise plays somewhere near the action. */
function carelessly(field: Field, random: () => number): number {
  const candidates = candidatesOn(field).slice(0, 7);
  const urgency = candidates[0]?.urgency ?? 0;
  const isSeen = urgency >= WIN || (urgency >= WIN / 2 && random() < EASY_BLOCKS);
  return candidates[isSeen ? 0 : Math.floor(random() * candidates.length)]?.column ?? 0;
}

function bestColumn(solver: Solver, moves: readonly number[], isOutOfTime: IsOutOfTime): number | undefined {
  const [column] = solver.bestColumns(moves, solver.score(moves, isOutOfTime), isOutOfTime);
  return column;
}
