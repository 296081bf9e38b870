import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Head, readHead } from '#contract';
import { DATE_ORDERS } from '#sheets';
import { outOption } from '../club/cards/out-option.js';
import { enrol, type EnrolOptions } from '../club/enrol.js';
import { record, type RecordOptions } from '../club/record.js';
import {
  encodingOption,
  timeZone,
  urlOption,
  wholeNumber,
  wholeNumberOrZero,
  zoneOption,
} from '../options.js';
import type { Shell } from '../shell.js';
import { type ExportOptions, exportTo } from './export.js';
import { importFrom, type ImportOptions } from './import.js';
import { rebuild } from './rebuild.js';
import { replay, type ReplayOptions } from './replay.js';
import { restore } from './restore.js';
import { tail, type TailOptions } from './tail.js';
import { verify, type VerifyOptions } from './verify.js';
import type { AdminOptions } from './with-admin.js';

const TOKEN_HELP =
  '\nIt sends the admin token or the key in FOURFOLD_ADMIN_TOKEN, or else the token in the data directory.';

const sheetOption = (): Option =>
  new Option('--sheet <name>', 'the sheet to read, if a workbook has several');

export function addAdminCommands(program: Command, shell: Shell): void {
  const command = (usage: string, description: string): Command =>
    program.command(usage).description(description).option('--json', 'print JSON');
  const onServer = (usage: string, description: string): Command =>
    command(usage, description).addOption(urlOption()).addHelpText('after', TOKEN_HELP);

  program
    .command('enrol <file>')
    .description('Enrol a roster, all or none, and print the sign-in cards as CSV. - is standard input.')
    .option('--dry-run', 'show what would be done, and store nothing')
    .addOption(outOption())
    .option('--bot', 'enrol programs, which have a ranking of their own; it cannot be changed')
    .addOption(
      new Option('--skip-enrolled', 'leave out the names that are enrolled already').conflicts([
        'groupColumn',
        'referenceColumn',
        'matchNames',
      ]),
    )
    .option(
      '--group-column <heading>',
      'the column of classes or teams; each group that it names gets just these members',
    )
    .option(
      '--reference-column <heading>',
      'the column of the club’s own numbers, by which players are found again',
    )
    .option('--match-names', 'take a name alone for the player who has it')
    .option(
      '--name-columns <headings>',
      'the columns that make the name, in its order, like Vorname,Name',
      (list) =>
        list
          .split(',')
          .map((heading) => heading.trim())
          .filter(Boolean),
    )
    .addOption(sheetOption())
    .addOption(encodingOption())
    .addOption(urlOption())
    .addHelpText(
      'after',
      '\nThe file is a list of names, or a CSV or .xlsx with a column `name`, or `first name` and `surname`.',
    )
    .addHelpText('after', TOKEN_HELP)
    .action((file: string, options: EnrolOptions) => enrol(file, options, shell));

  onServer('record <file>', 'Record games that were played elsewhere, each once. - is standard input.')
    .option('--dry-run', 'check the file, and store nothing')
    .option('--enrol', 'enrol unknown names, and print their sign-in cards as CSV')
    .option('--bot', 'with --enrol, enrol them as bots')
    .addOption(outOption())
    .option('--from-zero', 'the columns count from 0')
    .addOption(
      new Option('--date-order <order>', 'for dates like 03/04/2026, if no other date settles it').choices(
        DATE_ORDERS,
      ),
    )
    .option('--skip-recorded', 'take each game in doubt for the recorded one that it is like')
    .option(
      '--record-anyway',
      'record a row though it is like a game that was entered otherwise, or by a tournament',
    )
    .addOption(sheetOption())
    .addOption(encodingOption())
    .addOption(zoneOption().argParser(timeZone))
    .addHelpText(
      'after',
      "\nThe file is a CSV or .xlsx of first, second, winner or moves and, if you like, played_at,\ncolumns, rows, connect and rated. Or it is Fourfold's own games CSV.",
    )
    .action((file: string, options: RecordOptions) => record(file, options, shell));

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

  onServer('tail', 'Print the events of the log as they are stored, until Ctrl-C.')
    .option(
      '--after <position>',
      'begin after this position; 0 is the start (default: the end)',
      wholeNumberOrZero,
    )
    .option('--type <types>', 'only these types of event, like GameWon,GameDrawn')
    .action((options: TailOptions) => tail(options, shell));

  onServer('verify', 'Check the hash chain, every game against the rules, and every read model.')
    .option('--head <position:hash>', 'a head noted earlier, which the log must still hold', head)
    .option('--checkpoint <file>', 'a checkpoint that was kept, which the log must still begin with')
    .action((options: VerifyOptions) => verify(options, shell));

  onServer(
    'rebuild <projection>',
    'Build `games`, `rankings`, `tournaments` or the Merkle `tree` again from the log, while play goes on.',
  ).action((projection: string, options: AdminOptions) => rebuild(projection, options, shell));

  onServer(
    'export <file>',
    'Back up the log and the players. A name in .gz is packed, and - is standard output.',
  )
    .option('--force', 'write it even if the store is damaged, and say what is wrong')
    .action((file: string, options: ExportOptions) => exportTo(file, options, shell));

  command('import <file>', 'Fill an empty store from an export, all or nothing. - is standard input.')
    .option('--force', 'give players who have no row in the file a placeholder name')
    .addHelpText('after', '\nThe store is DATABASE_URL, or else the embedded one in FOURFOLD_DATA_DIR.')
    .action((file: string, options: ImportOptions) => importFrom(file, options, shell));

  command(
    'restore [file]',
    'Put the newest backup, or this one, in the place of the embedded store. Stop the server first.',
  )
    .addHelpText(
      'after',
      '\nThe store is in FOURFOLD_DATA_DIR, and is set aside. The backups are in FOURFOLD_BACKUP_DIR.',
    )
    .action((file: string | undefined, options: AdminOptions) => restore(file, options, shell));
}

function head(text: string): Head {
  const noted = readHead(text);
  if (!noted)
    throw new InvalidArgumentError(
      'It must be a position, a colon and 64 hex digits, as verify and export print it.',
    );
  return noted;
}
