import { Board, playMoves, type Shape } from '#rules';
import { type IsOutOfTime, NEVER, unlessOutOfTime } from './budget.js';
import { isCritical } from './good-move.js';
import { type Outcome, outcomeOf, REVERSED, SIGN } from './outcome.js';
import type { Solver } from './solver.js';

/** Scores and outcomes are for the player who moved. `null` is unknown. */
export interface Judgement {
  readonly before: number | null;
  readonly after: number | null;
  readonly bestColumns: readonly number[] | null;
  /** Whether some open column was worse than the best. */
  readonly hadChoice: boolean | null;
  readonly outcomeBefore: Outcome | null;
  readonly outcomeAfter: Outcome | null;
  readonly threwAway: 'win' | 'draw' | 'nothing' | null;
  /** One that keeps what was thrown away, if anything was. */
  readonly betterColumn: number | null;
  /** Whether some open column would have thrown away a win or a draw. */
  readonly critical: boolean | null;
}

export const UNKNOWN: Judgement = {
  before: null,
  after: null,
  bestColumns: null,
  hadChoice: null,
  outcomeBefore: null,
  outcomeAfter: null,
  threwAway: null,
  betterColumn: null,
  critical: null,
};

/** One or two seconds of one core. */
const NODES = 5_000_000;

/** A position of the game, and what has been found of it, for the player to move. */
interface Step {
  readonly moves: readonly number[];
  readonly openColumns: number;
  readonly isOver: boolean;
  score?: number;
  bestColumns?: number[];
  outcome?: Outcome;
  /** Only if the move that was played threw that outcome away. */
  betterColumn?: number;
  critical?: boolean;
}

/**
 * One for each move. It works back from the end, where positions are easy and fill the table. Scores get this many
 * `nodes`, outcomes go on to one and a half times that, and which moves were critical to a quarter more. With a book those
 * two get all that they need, since it has the costliest.
 */
export function analyse(solver: Solver, moves: readonly number[], nodes = NODES): Judgement[] {
  const steps = stepsOf(solver.shape, moves);
  const backwards = steps.toReversed();
  const after = (times: number): IsOutOfTime => (solver.book ? NEVER : () => solver.nodes >= times * nodes);

  solver.forget();
  unlessOutOfTime(() => findScores(solver, backwards, () => solver.nodes >= nodes));
  unlessOutOfTime(() => findOutcomes(solver, backwards, after(1.5)));
  findCritical(solver, backwards.slice(1), after(1.75));

  return steps.slice(1).map((next, index) => judge(steps[index] as Step, next));
}

function findScores(solver: Solver, backwards: readonly Step[], isOutOfTime: IsOutOfTime): void {
  for (const step of backwards) {
    const { moves, isOver } = step;
    step.score = isOver ? -solver.score(moves.slice(0, -1)) : solver.score(moves, isOutOfTime);
    if (step !== backwards[0]) step.bestColumns = [...solver.bestColumns(moves, step.score, isOutOfTime)];
  }
}

function findOutcomes(solver: Solver, backwards: readonly Step[], isOutOfTime: IsOutOfTime): void {
  backwards.forEach((step, index) => {
    const { moves, score, bestColumns } = step;
    const theirs = backwards[index - 1]?.outcome;
    // The move that was played may show that there was a win.
    const outcome =
      score !== undefined ? outcomeOf(score) : theirs === 'loss' ? 'win' : solver.outcome(moves, isOutOfTime);
    if (theirs && REVERSED[theirs] !== outcome)
      [step.betterColumn] = bestColumns ?? solver.bestColumns(moves, SIGN[outcome], isOutOfTime);
    step.outcome = outcome;
  });
}

/** A mistake shows that its position was critical, so it counts even when no search is left. */
function findCritical(solver: Solver, backwards: readonly Step[], isOutOfTime: IsOutOfTime): void {
  for (const step of backwards) {
    const { moves, outcome, betterColumn } = step;
    if (!outcome) continue;
    step.critical =
      betterColumn !== undefined || unlessOutOfTime(() => isCritical(solver, moves, outcome, isOutOfTime));
  }
}

function judge(step: Step, next: Step): Judgement {
  const { openColumns, score, bestColumns, outcome, betterColumn, critical } = step;
  const outcomeAfter = next.outcome && REVERSED[next.outcome];
  const thrownAway = outcome !== 'loss' && outcome !== outcomeAfter ? outcome : undefined;
  return {
    before: score ?? null,
    after: next.score === undefined ? null : 0 - next.score,
    bestColumns: bestColumns?.toSorted((a, b) => a - b) ?? null,
    hadChoice: bestColumns ? bestColumns.length < openColumns : null,
    outcomeBefore: outcome ?? null,
    outcomeAfter: outcomeAfter ?? null,
    threwAway: outcome ? (thrownAway ?? 'nothing') : null,
    betterColumn: betterColumn ?? null,
    critical: critical ?? null,
  };
}

/** From the empty board to the last. */
function stepsOf(shape: Shape, moves: readonly number[]): Step[] {
  const steps = Array.from(playMoves(Board.empty(shape), moves), ({ board, line }, index) => ({
    moves: moves.slice(0, index + 1),
    openColumns: board.openColumns.length,
    isOver: line !== null,
  }));
  return [{ moves: [], openColumns: shape.columns, isOver: false }, ...steps];
}
