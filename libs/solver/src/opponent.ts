import type { Shape } from '#rules';
import { unlessOutOfTime } from './budget.js';
import { Field, WIN } from './field.js';
import { candidatesOn, lookAhead } from './look-ahead.js';
import type { Solver } from './solver.js';

export type Level = 'easy' | 'medium' | 'hard';

export interface Means {
  /** From 0 up to 1. */
  readonly random: () => number;
  /** The share of its time that has gone. */
  readonly timeUsed: () => number;
  /** For this board, if it can have one. */
  readonly solver?: Solver;
}

const EASY_BLOCKS = 0.75;
const MEDIUM = { depth: 4, noise: 24 };

/** The share of its time in which `hard` tries to solve the position. */
const SOLVING = 0.8;

/** A column, from 1, for a game that is not over. */
export function chooseColumn(level: Level, shape: Shape, moves: readonly number[], means: Means): number {
  const { random, timeUsed, solver } = means;
  const isOutOfTime = (): boolean => timeUsed() >= 1;
  const field = new Field(shape, moves);

  if (level === 'easy') return 1 + carelessly(field, random);
  if (level === 'medium')
    return 1 + lookAhead(field, MEDIUM.depth, isOutOfTime, () => MEDIUM.noise * random());

  const isForced = (candidatesOn(field)[0]?.urgency ?? 0) >= WIN / 2;
  const exact = solver && !isForced ? solve(solver, moves, () => timeUsed() >= SOLVING) : undefined;
  return exact ?? 1 + lookAhead(field, Infinity, isOutOfTime, random);
}

/** It takes a win, mostly sees a threat, and otherwise plays somewhere near the action. */
function carelessly(field: Field, random: () => number): number {
  const candidates = candidatesOn(field).slice(0, 7);
  const urgency = candidates[0]?.urgency ?? 0;
  const isSeen = urgency >= WIN || (urgency >= WIN / 2 && random() < EASY_BLOCKS);
  return candidates[isSeen ? 0 : Math.floor(random() * candidates.length)]?.column ?? 0;
}

function solve(solver: Solver, moves: readonly number[], isOutOfTime: () => boolean): number | undefined {
  return unlessOutOfTime(() => {
    const [column] = solver.bestColumns(moves, solver.score(moves, isOutOfTime), isOutOfTime);
    return column;
  });
}
