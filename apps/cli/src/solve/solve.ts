import { isSolvable, type Shape } from '#rules';
import { type Outcome, Solver } from '#solver';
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

interface Line {
  readonly where: string;
  readonly written: Written | Error;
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

  function answer(written: Written, hasLosses: boolean): string {
    const { digits } = written;
    const moves = notation.movesOf(digits);
    const value = outcome ? solver.outcome(moves) : solver.score(moves);
    requireRightScore(written, value, hasLosses);
    return json
      ? JSON.stringify({ position: digits, [outcome ? 'outcome' : 'score']: value })
      : `${digits} ${value}`;
  }

  for await (const batch of linesInBatches(shell.stdin)) {
    const read = entries
      .read(batch)
      .map((entry) => ({ where: entry.where, written: attempt(() => notation.read(entry)) }));
    const readable = read.flatMap(({ written }) => (written instanceof Error ? [] : written));
    const hasScores =
      readable.every(({ score }) => score) && !readable.every((line) => isPair(line) && line.score !== '0');
    const hasLosses = hasScores && readable.some(({ score }) => score?.startsWith('-'));
    // Two single digits are two moves, unless the file is one of scores.
    for (const line of read) {
      if (!hasScores && !(line.written instanceof Error) && isPair(line.written))
        line.written = { digits: line.written.digits + String(line.written.score) };
    }
    if (!fromZero) refuseIfFromZero(read, shape);

    for (const { where, written } of read) {
      const result = written instanceof Error ? written : attempt(() => answer(written, hasLosses));
      if (result instanceof Error) {
        refused++;
        print(shell.stderr, `${where}: ${result.message}`);
      } else print(shell.stdout, result);
    }
  }
  entries.requireClosed();
  if (refused > 0) throw new Failure(`${counted(refused, 'line')} could not be solved.`);
}

function isPair({ digits, score, isDoubtful = false }: Written): boolean {
  return isDoubtful && digits.length === 1 && score?.length === 1;
}

/** A number with no sign is left out only if it is the score. Where only its sign is known, the file must show that it has scores. */
function requireRightScore(
  { digits, score = '', isDoubtful }: Written,
  value: number | Outcome,
  hasLosses: boolean,
): void {
  if (!/^\d/.test(score) || String(value) === score) return;
  if (score === '0' ? value === 'draw' : value === 'win' && (hasLosses || !isDoubtful)) return;

  const advice = score.includes('0') ? ' If the columns count from 0, give --from-zero.' : '';
  throw new Error(
    `${score} may be a score or more moves. Leave it out, or join it on: ${digits}${score}.${advice}`,
  );
}

/** Its lines without a 0 would pass for other positions. A file that counts from 1 shows it by using the last column. */
function refuseIfFromZero(lines: readonly Line[], { columns }: Shape): void {
  const using = (column: number): Line[] =>
    lines.filter(({ written }) => !(written instanceof Error) && written.digits.includes(String(column)));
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
