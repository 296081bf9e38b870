import { Command, CommanderError, Option } from 'commander';
import { createRequire } from 'node:module';
import { ConnectionError, isProblem } from '#client';
import { addAdminCommands } from './admin/commands.js';
import { withBoardOptions } from './board-options.js';
import { addBotCommand } from './bot/command.js';
import { checkProof, type CheckProofOptions } from './check-proof.js';
import { demo } from './demo/demo.js';
import { EXIT, Failure } from './failure.js';
import { addMatchCommand } from './match/command.js';
import {
  computerLevel,
  timeControl,
  urlOption,
  wholeNumber,
  wholeNumberOrZero,
  zoneOption,
} from './options.js';
import { play, type PlayOptions } from './play/play.js';
import { addQuizCommand } from './quiz/command.js';
import { ranking, type RankingOptions } from './ranking.js';
import { serve } from './serve.js';
import { print, type Shell } from './shell.js';
import { solve, type SolveOptions } from './solve/solve.js';

const { version } = createRequire(import.meta.url)('fourfold/package.json') as { version: string };

const SETUP_FLAGS = [
  'columns',
  'rows',
  'connect',
  'unrated',
  'clock',
  'computer',
  'computerFirst',
  'quick',
  'online',
  'invite',
];

/** Runs the `fourfold` command, and resolves with its exit code. */
export async function run(args: readonly string[], shell: Shell): Promise<number> {
  try {
    await programFor(shell).parseAsync(args, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongUsage;
    if (!(error instanceof Failure || error instanceof ConnectionError || isProblem(error))) throw error;
    print(shell.stderr, error.message);
    return error instanceof Failure ? error.exitCode : EXIT.refused;
  }
}

function programFor(shell: Shell): Command {
  const program = new Command('fourfold')
    .description('Connect Four as an event-sourced service.')
    .version(version, '--version')
    .enablePositionalOptions()
    .configureOutput({
      writeOut: (text) => shell.stdout.write(text),
      writeErr: (text) => shell.stderr.write(text),
    })
    .exitOverride();

  program
    .command('serve')
    .description('Run the service until Ctrl-C.')
    .addHelpText(
      'after',
      '\nSettings are environment variables: PORT, HOST, DATABASE_URL, FOURFOLD_DATA_DIR and others.',
    )
    .action(() => serve(shell));

  program
    .command('demo')
    .description('Serve a throwaway club that bots have filled with games, until Ctrl-C.')
    .option('--games <n>', 'how many games they play first', wholeNumber, 400)
    .addHelpText('after', '\nOf the settings it takes only HOST and PORT, and by default any free port.')
    .action((options: { games: number }) => demo(options, shell));

  withBoardOptions(program.command('play'))
    .description(
      'Play in this terminal: two people at one keyboard, or one against a remote player or the computer.',
    )
    .option('--unrated', 'keep the result out of the ranking')
    .option('--clock <time>', 'time for each player, plus seconds a move: 90, 3m+2, 10/move', timeControl)
    .addOption(
      new Option('--quick', 'play whoever asks for the same board and clock').conflicts(['online', 'invite']),
    )
    .addOption(
      new Option('--computer <level>', 'play the computer: easy, medium, hard or perfect')
        .argParser(computerLevel)
        .conflicts(['quick', 'online', 'invite']),
    )
    .option('--computer-first', 'let the computer begin')
    .option('--online', 'create a game, and wait for a remote player')
    .option('--invite <name>', 'the same, with the seat reserved for this player')
    .addOption(new Option('--join <game>', 'join a remote player, or go back to one').conflicts(SETUP_FLAGS))
    .addOption(
      new Option('--resume <game>', 'go on with a game at one keyboard').conflicts([...SETUP_FLAGS, 'join']),
    )
    .addOption(
      new Option('--rematch <game>', 'ask a remote player for a rematch, or accept theirs').conflicts([
        ...SETUP_FLAGS,
        'join',
        'resume',
      ]),
    )
    .addOption(urlOption())
    .action((options: PlayOptions) => play(options, shell));

  program
    .command('ranking')
    .description('Print the ranking.')
    .option('--bots', 'the ranking of bots, in place of that of people')
    .option('--sort <figure>', 'points, wins or rating (default: points)')
    .option('--board <size>', 'only games on this board, like 7x6x4')
    .option('--from <time>', 'only games that finished at or after this date or time')
    .option('--to <time>', 'only games that finished before it')
    .option('--season <season>', 'only games of the season with this id or name')
    .option('--group <group>', 'only the members of the group with this id or name')
    .option('--established', 'only players whose rating is not provisional')
    .option('--as-of <time>', 'the ranking as it stood just before this date or time')
    .addOption(
      new Option('--position <n>', 'the ranking as it stood after this event of the log')
        .argParser(wholeNumberOrZero)
        .conflicts('asOf'),
    )
    .addOption(zoneOption())
    .option('--around <player>', 'show the places around this player')
    .option('--limit <n>', 'how many players to show', wholeNumber, 50)
    .option('--json', 'print JSON')
    .addOption(urlOption())
    .action((options: RankingOptions) => ranking(options, shell));

  withBoardOptions(program.command('solve'))
    .description(
      'Read positions like 4453 from standard input, and print the exact score of each for the side to move.',
    )
    .showHelpAfterError('Positions come from standard input, like: echo 4453 | fourfold solve')
    .option('--outcome', 'print only win, draw or loss, which is far quicker')
    .option('--from-zero', 'the columns count from 0')
    .option('--json', 'print a line of JSON for each')
    .action((options: SolveOptions) => solve(options, shell));

  program
    .command('check-proof <proof>')
    .description(
      'Check the proof of a game, and draw the game. Give a file, - for standard input, or the game’s link.',
    )
    .requiredOption('--key <key>', 'the club’s verifier key, from /v1/checkpoint/key')
    .option('--checkpoint <file>', 'one that you kept: the server must prove that both are of one log')
    .option('--json', 'print JSON')
    .addOption(urlOption())
    .action((proof: string, options: CheckProofOptions) => checkProof(proof, options, shell));

  addMatchCommand(program, shell);
  addQuizCommand(program, shell);
  addBotCommand(program, shell);
  addAdminCommands(program, shell);
  return program;
}
