import type { Command } from 'commander';
import { withBoardOptions } from '../board-options.js';
import { timeControl, urlOption, wholeNumber } from '../options.js';
import { secondsFrom } from '../programs/options.js';
import { PROGRAMS_HELP } from '../programs/read-programs.js';
import type { Shell } from '../shell.js';
import { bot, type BotOptions } from './bot.js';

export function addBotCommand(program: Command, shell: Shell): void {
  const command = program
    .command('bot <program>')
    .description('Put a program on a server as a bot, until Ctrl-C. It accepts invitations and rematches.')
    .option('--name <name>', 'with no FOURFOLD_TOKEN, the name to register (default: the program’s)')
    .option('--tournament <id>', 'enter this tournament')
    .option('--quick', 'keep a quick match on offer to other bots, with this board and clock:');

  withBoardOptions(command)
    .option('--clock <time>', 'time for each player, plus seconds a move: 90, 3m+2', timeControl)
    .option('--unrated', 'keep the quick matches out of the ranking')
    .option('--move-time <seconds>', 'for each move of a game with no clock', secondsFrom(0.001), 2)
    .option('--spare-time <seconds>', 'a reserve for each game with no clock', secondsFrom(0), 10)
    .option('--concurrency <n>', 'how many games think at once (default: one for each core)', wholeNumber)
    .option('--wrap <command>', 'put this before the program’s command, such as a sandbox')
    .addOption(urlOption())
    .addHelpText('after', PROGRAMS_HELP)
    .action((written: string, options: BotOptions) => bot(written, options, shell));
}
