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

export const UNKNOWN: Judgement = {
  before: null,
  after: null,
  bestColumns: null,
  hadChoice: null,
  threwAway: null,
};

/** One for each move. It works back from the end, where positions are easy and fill the table, until time runs out. */
export function analyse(solver: Solver, moves: readonly number[], isOutOfTime: IsOutOfTime): Judgement[] {
  const { openCounts, isWon } = replay(solver.shape, moves);
  const judgements = moves.map(() => UNKNOWN);

  // Time can run out in any search, so each finding is noted as soon as it is made.
  function note(index: number, finding: Partial<Judgement>): void {
    const known = judgements[index];
    if (known) judgements[index] = { ...known, ...finding };
  }

  unlessOutOfTime(() => {
    let after = isWon ? solver.score(moves.slice(0, -1)) : 0 - solver.score(moves, isOutOfTime);
    note(moves.length - 1, { after });

    for (let index = moves.length - 1; index >= 0; index--) {
      const position = moves.slice(0, index);
      const before = solver.score(position, isOutOfTime);
      note(index, { before, threwAway: lossBetween(before, after) });
      after = 0 - before;
      note(index - 1, { after });

      const bestColumns = [...solver.bestColumns(position, before, isOutOfTime)].sort((a, b) => a - b);
      note(index, { bestColumns, hadChoice: bestColumns.length < Number(openCounts[index]) });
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
