import type { Account } from '#contract';
import {
  checkNames,
  type DetailColumns,
  type FileForm,
  MAX_ROSTER_BYTES,
  type PreviewLine,
  previewRoster,
  quoted,
  readRoster,
  type Roster,
} from '#sheets';
import { type AdminOptions, type AdminSession, withAdmin } from '../admin/with-admin.js';
import { counted, print, type Shell } from '../shell.js';
import { type CardOptions, type Cards, withCards } from './cards/cards.js';
import { enrolByPlan, type PlanOptions } from './enrol-by-plan.js';
import { readSheet } from './input.js';
import { refusal } from './refusal.js';
import { mentionUnread } from './unread.js';

export interface EnrolOptions extends AdminOptions, CardOptions, FileForm, DetailColumns, PlanOptions {
  readonly nameColumns?: readonly string[];
}

export async function enrol(file: string, options: EnrolOptions, shell: Shell): Promise<void> {
  const roster = await readSheet(
    { file, encoding: options.encoding, sheet: options.sheet, mostBytes: MAX_ROSTER_BYTES },
    shell,
    (text) => readRoster(text, options.nameColumns, options),
  );
  const hasDetails = (options.groupColumn ?? options.referenceColumn) !== undefined;
  const work = hasDetails || options.matchNames ? enrolByPlan : enrolRoster;
  return withAdmin(options, shell, (session) =>
    withCards(options, session, shell, (cards) => work(roster, cards, options, session, shell)),
  );
}

async function enrolRoster(
  roster: Roster,
  cards: Cards,
  options: EnrolOptions,
  { admin }: AdminSession,
  shell: Shell,
): Promise<void> {
  const say = (line: number, text: string): void => print(shell.stderr, `Line ${line}: ${text}`);

  const checks = await checkNames(
    admin,
    roster.names.map(({ name }) => name),
  );
  await cards.recall(checks);
  const preview = previewRoster(roster, await cards.withRenamed(checks), options.bot);
  mentionUnread(roster.unread, shell);
  requireSound(preview, cards, options);

  for (const { line, text } of roster.titles) say(line, `${quoted(text)} is taken for a title.`);
  for (const entry of preview) {
    if (entry.status === 'enrolled') say(entry.line, entry.message);
    if (entry.status === 'new' && options.dryRun) say(entry.line, `${quoted(entry.name)} is new.`);
  }

  const newcomers = preview.filter((entry) => entry.status === 'new');
  if (!options.dryRun) {
    await cards.enrol(newcomers);
    await cards.deliver();
  }
  const skipped = preview.length - newcomers.length;
  print(
    shell.stderr,
    `${options.dryRun ? 'Would enrol' : 'Enrolled'} ${counted(newcomers.length, options.bot ? 'bot' : 'player')}${skipped > 0 ? `; ${skipped} enrolled already` : ''}.`,
  );
  if (!options.dryRun) for (const remark of cards.remarks()) print(shell.stderr, remark);
}

function requireSound(
  preview: readonly PreviewLine[],
  cards: Cards,
  { skipEnrolled, bot = false }: EnrolOptions,
): void {
  const isRepeat = (player: Account): boolean => cards.isRecalled(player.id) && Boolean(player.bot) === bot;
  const faults = preview.flatMap((entry) =>
    entry.status === 'fault' || (entry.status === 'enrolled' && !skipEnrolled && !isRepeat(entry.player))
      ? entry
      : [],
  );
  if (faults.length === 0) return;

  const conclusion = ['Nobody was enrolled.'];
  if (faults.some(({ message }) => message.includes('a name and something else')))
    conclusion.push('If there is a header, give the headings that make the name with --name-columns.');
  if (faults.some(({ status }) => status === 'enrolled')) {
    conclusion.push('To leave out those who are enrolled already, give --skip-enrolled.');
    if (cards.areKeptForOut) conclusion.push('To get their cards again, give --out FILE.');
  }
  throw refusal(faults, conclusion.join(' '));
}
