import { isSolvable, type Shape } from '#rules';
import { Solver } from '#solver';
import { shapeOf } from '../board-options.js';
import { EXIT, Failure } from '../failure.js';
import { counted, print, type Shell } from '../shell.js';
import { Entries } from './entries.js';
import { linesInBatches } from './input.js';
import { Notation, type Written } from './notation.js';

export interface SolveOptions extends Partial<Shape> {
  readonly json?: boolean;
  readonly outcome?: boolean;
  readonly fromZero?: boolean;
}

interface Line extends Written {
  readonly where: string;
}

/** A line that is no position is reported, and the rest are still solved. */
export async function solve(
  { json, outcome, fromZero, ...board }: SolveOptions,
  shell: Shell,
): Promise<void> {
  const shape = shapeOf(board);
  if (!isSolvable(shape) || shape.columns > 9)
    throw new Failure('That board is too large to solve. The largest are 9x5, 8x7 and 6x9.', EXIT.wrongUsage);

  const [solver, notation, entries] = [
    new Solver(shape),
    new Notation(shape, fromZero ? 0 : 1),
    new Entries(),
  ];
  let refused = 0;

  function answer({ digits, score, isDoubtful }: Written, hasScores: boolean): string {
    // Two single digits are two moves, unless the file says otherwise.
    const isPair = digits.length === 1 && score?.length === 1;
    if (isDoubtful && isPair && !hasScores) return answer({ digits: digits + score }, false);

    const moves = notation.movesOf(digits);
    const value = outcome ? solver.outcome(moves) : solver.score(moves);
    if (isDoubtful && (isPair || !hasScores) && String(value) !== score)
      throw new Error(
        `${String(score)} may be a score or more moves. Leave it out, or join it on: ${digits}${String(score)}.`,
      );
    return json
      ? JSON.stringify({ position: digits, [outcome ? 'outcome' : 'score']: value })
      : `${digits} ${value}`;
  }

  for await (const batch of linesInBatches(shell.stdin)) {
    const read = entries
      .read(batch)
      .map((entry) => ({ where: entry.where, written: attempt(() => notation.read(entry)) }));
    const lines = read.flatMap(({ where, written }) =>
      written instanceof Error ? [] : { where, ...written },
    );
    if (!fromZero) refuseIfFromZero(lines, shape);
    const hasScores = lines.every(({ score }) => score) && lines.some(({ isDoubtful }) => !isDoubtful);

    for (const { where, written } of read) {
      const result = written instanceof Error ? written : attempt(() => answer(written, hasScores));
      if (result instanceof Error) {
        refused++;
        print(shell.stderr, `${where}: ${result.message}`);
      } else print(shell.stdout, result);
    }
  }
  if (refused > 0) throw new Failure(`${counted(refused, 'line')} could not be solved.`);
}

/** Its lines without a 0 would pass for other positions. A file that counts from 1 shows it by using the last column. */
function refuseIfFromZero(lines: readonly Line[], { columns }: Shape): void {
  const using = (column: number): Line[] => lines.filter(({ digits }) => digits.includes(String(column)));
  const [first, ...others] = using(0);
  if (first && 1 + others.length >= using(columns).length)
    throw new Failure(
      `${first.where} has a column 0. If the columns count from 0, give --from-zero. If not, mend that line.`,
    );
}

function attempt<Result>(action: () => Result): Result | Error {
  try {
    return action();
  } catch (error) {
    return error as Error;
  }
}
