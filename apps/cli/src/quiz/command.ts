import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../options.js';
import { withProgramOptions } from '../programs/options.js';
import type { Shell } from '../shell.js';
import { quiz, type QuizOptions } from './quiz.js';

const MOST_POSITIONS = 5000;

export function addQuizCommand(program: Command, shell: Shell): void {
  withProgramOptions(program.command('quiz <programs...>'), 'position')
    .description('Mark programs on positions in which some move throws away a win or a draw.')
    .option('--positions <n>', 'how many each program is asked', positions, 200)
    .action((programs: string[], options: QuizOptions) => quiz(programs, options, shell));
}

function positions(text: string): number {
  const count = wholeNumber(text);
  if (count > MOST_POSITIONS)
    throw new InvalidArgumentError(`It must be at most ${MOST_POSITIONS.toLocaleString('en')}.`);
  return count;
}
