import { type Answer, marksOf, positionAfter, type Question, questionsFor } from '#contest';
import { CLASSIC } from '#rules';
import { EXIT, Failure } from '../failure.js';
import { limitsOf, type ProgramOptions } from '../programs/options.js';
import { type Program, readPrograms } from '../programs/read-programs.js';
import type { Runner } from '../programs/runner.js';
import { sideBySide } from '../programs/side-by-side.js';
import { playerOf } from '../programs/yardstick.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { faultReports, marksText, type Result } from './reports.js';

/** A program is asked so many in a row, since a large class has more programs than processes are kept. */
const IN_A_ROW = 24;

/** So many positions take some seconds to choose. */
const MANY = 500;

export interface QuizOptions extends ProgramOptions {
  readonly positions: number;
}

/** A program, with its answers by the places of the questions. */
interface Candidate {
  readonly program: Program;
  readonly answers: Answer[];
}

interface Task extends Candidate {
  readonly index: number;
}

export async function quiz(written: readonly string[], options: QuizOptions, shell: Shell): Promise<void> {
  const { seed, positions, concurrency } = options;
  const { moveMs, spareMs } = limitsOf(options);
  const candidates = readPrograms(written, options.wrap, shell).map((program): Candidate => ({
    program,
    answers: [],
  }));
  if (positions >= MANY) print(shell.stderr, `Choosing and solving ${counted(positions, 'position')}.`);
  const questions = questionsFor(seed, positions);

  async function run({ program, answers, index }: Task, runner: Runner): Promise<void> {
    const { moves } = questions[index] as Question;
    const position = positionAfter(`${seed}-${index + 1}`, CLASSIC, moves, moveMs + spareMs);
    answers[index] = await runner.withSeat(program, (seat) => playerOf(program, seat).move(position, moveMs));
  }

  const unit = { noun: 'Answers', total: candidates.length * positions, perTask: 1 };
  const { runner, isStopped } = await sideBySide(
    { tasks: tasksOf(candidates, positions), unit, concurrency, run },
    shell,
  );

  const results = candidates
    .map(({ program, answers }): Result => ({
      name: program.name,
      ...marksOf(questions, answers),
      leftBehind: runner.leftBehind.get(program),
    }))
    .sort((a, b) => shareOf(b) - shareOf(a));
  const answered = results.reduce((total, result) => total + result.positions, 0);
  for (const report of results.flatMap(faultReports)) print(shell.stderr, `${report}\n`);
  if (options.json)
    printJson(shell.stdout, {
      programs: results.map(({ name, positions, kept }) => ({ name, positions, kept })),
    });
  else if (answered > 0) print(shell.stdout, marksText(results));
  if (isStopped)
    throw new Failure(
      `Stopped after ${answered.toLocaleString('en')} of ${counted(unit.total, 'answer')}.`,
      EXIT.interrupted,
    );
}

function* tasksOf(candidates: readonly Candidate[], positions: number): Generator<Task> {
  for (let start = 0; start < positions; start += IN_A_ROW)
    for (const candidate of candidates)
      for (let index = start; index < Math.min(start + IN_A_ROW, positions); index++)
        yield { ...candidate, index };
}

function shareOf({ kept, positions }: Result): number {
  return positions > 0 ? kept / positions : -1;
}
