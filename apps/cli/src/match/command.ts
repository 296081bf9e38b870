import { type Command, InvalidArgumentError, Option } from 'commander';
import { withBoardOptions } from '../board-options.js';
import { urlOption, wholeNumber } from '../options.js';
import { withProgramOptions } from '../programs/options.js';
import type { Shell } from '../shell.js';
import { match, type MatchOptions } from './match.js';

const MOST_GAMES = 100_000;

export function addMatchCommand(program: Command, shell: Shell): void {
  withBoardOptions(withProgramOptions(program.command('match <programs...>'), 'game'))
    .description('Play programs all against all, with no server, and print a cross-table and a ranking.')
    .option(
      '--games <n>',
      'for each pair: an even number, since each opening is played from both sides',
      games,
      20,
    )
    .addOption(
      new Option('--openings <kind>', 'balanced, none, or a file of positions like 4453').default('balanced'),
    )
    .option('--out <file>', 'write the games as CSV, which `fourfold record` reads', file)
    .option('--record', 'store the games on a server, among bots, and enrol the names that it lacks')
    .addOption(urlOption())
    .action((programs: string[], options: MatchOptions) => match(programs, options, shell));
}

function file(text: string): string {
  if (['', '-'].includes(text.trim())) throw new InvalidArgumentError('Name a file.');
  return text;
}

function games(text: string): number {
  const count = wholeNumber(text);
  if (count % 2 === 1 || count > MOST_GAMES)
    throw new InvalidArgumentError(`It must be an even number, up to ${MOST_GAMES.toLocaleString('en')}.`);
  return count;
}
