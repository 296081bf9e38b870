import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Head, readHead } from '#contract';
import { urlOption, wholeNumber, wholeNumberOrZero, zoneOption } from '../options.js';
import type { Shell } from '../shell.js';
import { exportTo } from './export.js';
import { importFrom } from './import.js';
import { rebuild } from './rebuild.js';
import { replay, type ReplayOptions } from './replay.js';
import { verify, type VerifyOptions } from './verify.js';
import type { AdminOptions } from './with-admin.js';

const TOKEN_HELP =
  '\nIt sends the admin token or the key in FOURFOLD_ADMIN_TOKEN, or else the token in the data directory.';

export function addAdminCommands(program: Command, shell: Shell): void {
  const command = (usage: string, description: string): Command =>
    program.command(usage).description(description).option('--json', 'print JSON');
  const onServer = (usage: string, description: string): Command =>
    command(usage, description).addOption(urlOption()).addHelpText('after', TOKEN_HELP);

  onServer('replay <game>', 'Draw a game move by move, from the log.')
    .addOption(
      new Option('--move <n>', 'stop after this many discs')
        .argParser(wholeNumberOrZero)
        .conflicts(['version', 'at']),
    )
    .addOption(
      new Option('--version <n>', 'stop after this many events').argParser(wholeNumber).conflicts('at'),
    )
    .option('--at <time>', 'stop at this instant')
    .addOption(zoneOption())
    .action((gameId: string, options: ReplayOptions) => replay(gameId, options, shell));

  onServer('verify', 'Check the hash chain, every game against the rules, and every read model.')
    .option('--head <position:hash>', 'a head noted earlier, which the log must still hold', head)
    .action((options: VerifyOptions) => verify(options, shell));

  onServer(
    'rebuild <projection>',
    'Build `games` or `rankings` again from the log, while play goes on.',
  ).action((projection: string, options: AdminOptions) => rebuild(projection, options, shell));

  onServer(
    'export <file>',
    'Back up the log and the players. A name in .gz is packed, and - is standard output.',
  ).action((file: string, options: AdminOptions) => exportTo(file, options, shell));

  command('import <file>', 'Fill an empty store from an export, all or nothing. - is standard input.')
    .addHelpText('after', '\nThe store is DATABASE_URL, or else the embedded one in FOURFOLD_DATA_DIR.')
    .action((file: string, options: AdminOptions) => importFrom(file, options, shell));
}

function head(text: string): Head {
  const noted = readHead(text);
  if (!noted)
    throw new InvalidArgumentError(
      'It must be a position, a colon and 64 hex digits, as verify and export print it.',
    );
  return noted;
}
