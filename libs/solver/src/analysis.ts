import { Board, type Shape } from '#rules';
import { type IsOutOfTime, unlessOutOfTime } from './budget.js';
import type { Solver } from './solver.js';

/** Scores are for the player who moved. `null` is unknown. */
export interface Judgement {
  readonly before: number | null;
  readonly after: number | null;
  readonly bestColumns: readonly number[] | null;
  /** Whether some open column was worse than the best. */
  readonly hadChoice: boolean | null;
  readonly threwAway: 'win' | 'draw' | 'nothing' | null;
}

/** One for each move. It works back from the end, where positions are easy and fill the table, until time runs out. */
export function analyse(
  shape: Shape,
  moves: readonly number[],
  solver: Solver | undefined,
  isOutOfTime: IsOutOfTime,
): Judgement[] {
  const unknown: Judgement = {
    before: null,
    after: null,
    bestColumns: null,
    hadChoice: null,
    threwAway: null,
  };
  const judgements = moves.map(() => unknown);
  if (!solver) return judgements;

  const { openCounts, isWon } = replay(shape, moves);
  unlessOutOfTime(() => {
    let after = isWon ? solver.score(moves.slice(0, -1)) : 0 - solver.score(moves, isOutOfTime);
    for (let index = moves.length - 1; index >= 0; index--) {
      const position = moves.slice(0, index);
      judgements[index] = { ...unknown, after };
      const before = solver.score(position, isOutOfTime);
      const judged = { ...unknown, before, after, threwAway: lossBetween(before, after) };
      judgements[index] = judged;

      if (index > 0) judgements[index - 1] = { ...unknown, after: 0 - before };
      const bestColumns = [...solver.bestColumns(position, before, isOutOfTime)].sort((a, b) => a - b);
      judgements[index] = {
        ...judged,
        bestColumns,
        hadChoice: bestColumns.length < Number(openCounts[index]),
      };
      after = 0 - before;
    }
  });
  return judgements;
}

function lossBetween(before: number, after: number): Judgement['threwAway'] {
  if (Math.sign(after) === Math.sign(before)) return 'nothing';
  return before > 0 ? 'win' : 'draw';
}

function replay(shape: Shape, moves: readonly number[]): { openCounts: number[]; isWon: boolean } {
  let [board, isWon] = [Board.empty(shape), false];
  const openCounts = moves.map((column, index) => {
    const open = board.openColumns.length;
    const drop = board.drop(column, index % 2 === 0 ? 'red' : 'green');
    [board, isWon] = [drop.board, drop.line !== null];
    return open;
  });
  return { openCounts, isWon };
}
