import { type Command, InvalidArgumentError } from 'commander';
import type { Limits } from '#contest';
import { wholeNumber } from '../options.js';
import { PROGRAMS_HELP } from './read-programs.js';

const MOST_SECONDS = 86_400;

export interface ProgramOptions {
  readonly moveTime: number;
  readonly spareTime: number;
  readonly seed: string;
  readonly concurrency?: number;
  readonly wrap?: string;
  readonly json?: boolean;
}

/** `spareFor` is what each reserve is for. */
export function withProgramOptions(command: Command, spareFor: string): Command {
  return command
    .option('--move-time <seconds>', 'for each move', secondsFrom(0.001), 2)
    .option(
      '--spare-time <seconds>',
      `a reserve for each ${spareFor}, for moves that take longer`,
      secondsFrom(0),
      10,
    )
    .option('--seed <text>', 'the same seed gives the same positions', (text) => text.trim(), '1')
    .option('--concurrency <n>', 'how many programs think at once (default: one for each core)', wholeNumber)
    .option('--wrap <command>', 'put this before each program’s command, such as a sandbox')
    .option('--json', 'print JSON')
    .addHelpText('after', PROGRAMS_HELP);
}

export function limitsOf({ moveTime, spareTime }: Pick<ProgramOptions, 'moveTime' | 'spareTime'>): Limits {
  return { moveMs: 1000 * moveTime, spareMs: 1000 * spareTime };
}

export function secondsFrom(least: number): (text: string) => number {
  return (text) => {
    const seconds = Number(/^\s*(\d*[.,]?\d+)\s*s?\s*$/.exec(text)?.[1]?.replace(',', '.'));
    if (!(seconds >= least && seconds <= MOST_SECONDS))
      throw new InvalidArgumentError(
        `It must be seconds, like 2 or 0.5, from ${least} to ${MOST_SECONDS.toLocaleString('en')}.`,
      );
    return seconds;
  };
}
