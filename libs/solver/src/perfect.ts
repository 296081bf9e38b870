import { type IsOutOfTime, unlessOutOfTime } from './budget.js';
import { SIGN } from './outcome.js';
import type { Solver } from './solver.js';

/** How many columns further from the middle a move may be, and still have a chance to be tried first. */
const SPREAD = 6;

/** So much it searches for a quick win or loss, even if finding the outcome has taken all its time. */
const LEAST_NODES = 50_000;

/**
 * A column that keeps the position's outcome. Until it `isLate`, it looks for the quickest win or the slowest loss as well.
 * It throws `OutOfTime` only if it `isOverdue`.
 */
export function perfectColumn(
  solver: Solver,
  moves: readonly number[],
  random: () => number,
  isLate: IsOutOfTime,
  isOverdue: IsOutOfTime,
): number | undefined {
  const order = shuffledColumns(solver.shape.columns, random);
  const firstToReach = (score: number, isOutOfTime: IsOutOfTime): number | undefined =>
    order.find((column) => solver.reaches(moves, column, score, isOutOfTime));

  const outcome = solver.outcome(moves, isOverdue);
  const enough = solver.nodes + LEAST_NODES;
  // In the book, the length of any other win is out of reach.
  const isEarlyWin = outcome === 'win' && solver.book?.get(moves) !== undefined;
  const mayStop = (): boolean => solver.nodes >= enough && (isEarlyWin || isLate());

  if (outcome === 'loss') {
    // A quick loss is quick to see. So it asks for ever more, and keeps the last answer.
    let toughest: number | undefined;
    for (let score = -((solver.shape.columns * solver.shape.rows - moves.length) >> 1); score < 0; score++) {
      const column = unlessOutOfTime(() => firstToReach(score, mayStop));
      if (column === undefined) break;
      toughest = column;
    }
    return toughest;
  }
  const quickest =
    outcome === 'win'
      ? unlessOutOfTime(() => firstToReach(solver.score(moves, mayStop), mayStop))
      : undefined;
  return quickest ?? firstToReach(SIGN[outcome], isOverdue);
}

/** The middle tends to come first, since its moves tend to be the best, and the quickest to prove so. */
function shuffledColumns(columns: number, random: () => number): number[] {
  return Array.from({ length: columns }, (_, index) => ({
    column: index + 1,
    place: Math.abs(index - (columns - 1) / 2) + SPREAD * random(),
  }))
    .sort((a, b) => a.place - b.place)
    .map(({ column }) => column);
}
