import { MAX_ROSTER_BYTES, type PreviewLine, previewRoster, quoted, readRoster } from '#sheets';
import { type AdminOptions, withAdmin } from '../admin/with-admin.js';
import { counted, print, type Shell } from '../shell.js';
import { readSheet } from './input.js';
import { checkNames, enrolAll, printLinks } from './players.js';
import { refusal } from './refusal.js';
import { mentionUnread } from './unread.js';

export interface EnrolOptions extends AdminOptions {
  readonly dryRun?: boolean;
  readonly encoding?: string;
  readonly skipEnrolled?: boolean;
}

export async function enrol(file: string, options: EnrolOptions, shell: Shell): Promise<void> {
  const roster = await readSheet(
    { file, encoding: options.encoding, mostBytes: MAX_ROSTER_BYTES },
    shell,
    readRoster,
  );
  const say = (line: number, text: string): void => print(shell.stderr, `Line ${line}: ${text}`);

  return withAdmin(options, shell, async (session) => {
    const preview = previewRoster(
      roster,
      await checkNames(
        session.admin,
        roster.names.map(({ name }) => name),
      ),
    );
    mentionUnread(roster.unread, shell);
    requireSound(preview, options);

    for (const { line, text } of roster.titles) say(line, `${quoted(text)} is taken for a title.`);
    for (const entry of preview) {
      if (entry.status === 'enrolled') say(entry.line, entry.message);
      if (entry.status === 'new' && options.dryRun) say(entry.line, `${quoted(entry.name)} is new.`);
    }

    const names = preview.flatMap((entry) => (entry.status === 'new' ? entry.name : []));
    if (!options.dryRun) printLinks(await enrolAll(session, names), session, shell);
    const skipped = preview.length - names.length;
    print(
      shell.stderr,
      `${options.dryRun ? 'Would enrol' : 'Enrolled'} ${counted(names.length, 'player')}${skipped > 0 ? `; ${skipped} enrolled already` : ''}.`,
    );
  });
}

function requireSound(preview: readonly PreviewLine[], { skipEnrolled }: EnrolOptions): void {
  const faults = preview.flatMap((entry) =>
    entry.status === 'fault' || (entry.status === 'enrolled' && !skipEnrolled) ? entry : [],
  );
  const advice = faults.some(({ status }) => status === 'enrolled')
    ? ' To leave out those who are enrolled already, give --skip-enrolled.'
    : '';
  if (faults.length > 0) throw refusal(faults, `Nobody was enrolled.${advice}`);
}
