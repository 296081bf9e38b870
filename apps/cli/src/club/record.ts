import type { AdminClient } from '#client';
import { MAX_NAMES, MAX_RECORDS } from '#contract';
import { type Fault, type GamesSheet, MAX_GAMES_BYTES, quoted, readGames, signInLink } from '#sheets';
import { type AdminOptions, type AdminSession, withAdmin } from '../admin/with-admin.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { batches } from './batches.js';
import { checkGames, faultsIn, type Findings, type Wording } from './check-games.js';
import { type Directory, entriesOf, type Entry } from './entries.js';
import { readSheet } from './input.js';
import { inOrderOfPlay } from './order-of-play.js';
import { checkNames, enrolAll, printLinks, publicUrl } from './players.js';
import { type RecordReport, reportText } from './record-report.js';
import { inLineOrder, refusal } from './refusal.js';
import { mentionUnread } from './unread.js';

export interface RecordOptions extends AdminOptions {
  readonly dryRun?: boolean;
  readonly encoding?: string;
  readonly enrol?: boolean;
  readonly fromZero?: boolean;
  readonly tz?: string;
}

export async function record(file: string, options: RecordOptions, shell: Shell): Promise<void> {
  const { encoding, fromZero = false } = options;
  const sheet = await readSheet({ file, encoding, mostBytes: MAX_GAMES_BYTES }, shell, (text) =>
    readGames(text, { fromZero, fromZeroAdvice: 'give --from-zero' }),
  );
  return withAdmin(options, shell, (session) => new Recording(sheet, options, session, shell).run());
}

class Recording {
  private readonly wording: Wording;
  private readonly report: RecordReport;

  constructor(
    private readonly sheet: GamesSheet,
    private readonly options: RecordOptions,
    private readonly session: AdminSession,
    private readonly shell: Shell,
  ) {
    const { dryRun = false, fromZero = false } = options;
    this.wording = { dateHeading: sheet.dateHeading, fromZero };
    this.report = { dryRun, recorded: 0, known: 0, unrated: 0, skipped: sheet.skipped, enrolled: [] };
  }

  async run(): Promise<void> {
    const { sheet, options, session, report } = this;
    const directory = await lookUp(session.admin, sheet);
    let entries = entriesOf(sheet.games, directory, options.tz);
    const findings = await checkGames(session, entries, directory, this.wording);
    mentionUnread(sheet.unread, this.shell);
    this.requireSound(findings);
    this.mentionUndated(findings);
    this.warnOfRenames(findings);

    const newcomers = findings.newcomers.map(({ name }) => name);
    report.known = findings.known;
    if (options.dryRun) {
      const rated = [...findings.fresh.values()];
      report.recorded = rated.length;
      report.unrated = rated.includes(undefined) ? null : rated.filter((isRated) => !isRated).length;
      for (const name of newcomers) report.enrolled.push({ name });
      this.conclude();
      return;
    }

    try {
      await this.enrol(newcomers);
      if (newcomers.length > 0)
        entries = entriesOf(sheet.games, await lookUp(session.admin, sheet), options.tz);
      await this.store(
        inOrderOfPlay(
          entries.filter(({ game }) => findings.fresh.has(game)),
          options.tz,
        ),
      );
    } catch (error) {
      session.bar.clear();
      // The new players' tokens are nowhere else.
      if (options.json) printJson(this.shell.stdout, report);
      print(
        this.shell.stderr,
        `Cut short after ${counted(report.recorded, 'game')} or more. Run it again to record the rest.`,
      );
      if (report.enrolled.length > 0)
        print(
          this.shell.stderr,
          "The new players' links are not printed again, so keep that output: add to it with >>, since > would wipe it.",
        );
      throw error;
    }
    this.conclude();
  }

  private requireSound({ faults: refused, newcomers }: Findings): void {
    const unknown = (this.options.enrol ? [] : newcomers).map(({ name, line }): Fault => ({
      line,
      message: `${quoted(name)} is not enrolled.`,
    }));
    const faults = [...this.sheet.faults, ...refused, ...unknown];
    if (faults.length === 0) return;

    if (this.options.json) printJson(this.shell.stdout, { faults: inLineOrder(faults) });
    const advice =
      unknown.length > 0 ? ' Check how the names are spelled, or give --enrol to enrol them.' : '';
    throw refusal(faults, `Nothing was recorded.${advice}`);
  }

  private mentionUndated({ fresh }: Findings): void {
    const undated = [...fresh.keys()].filter(({ playedAt }) => !playedAt);
    if (!undated[0]) return;
    print(
      this.shell.stderr,
      `No date for ${counted(undated.length, 'game')}, from line ${undated[0].line}. A game with no date counts as played now.`,
    );
  }

  private warnOfRenames({ known, newcomers }: Findings): void {
    if (known === 0 || newcomers.length === 0) return;
    print(
      this.shell.stderr,
      `Some games in this file are recorded already, yet these names are new: ${newcomers.map(({ name }) => quoted(name)).join(', ')}. ` +
        'If one is the old name of a renamed player, --enrol makes a second player of it and records their games twice. The file must have their present name.',
    );
  }

  private async enrol(names: readonly string[]): Promise<void> {
    const { session, shell, report } = this;
    for (let start = 0; start < names.length; start += MAX_NAMES) {
      const players = await enrolAll(session, names.slice(start, start + MAX_NAMES));
      if (!this.options.json) printLinks(players, session, shell, start === 0);
      for (const player of players)
        report.enrolled.push({ ...player, link: signInLink(publicUrl(session, shell), player.token) });
    }
  }

  private async store(entries: readonly Entry[]): Promise<void> {
    const {
      session: { admin, bar },
      report,
    } = this;
    let done = 0;
    for (const batch of batches(entries, MAX_RECORDS, ({ request }) => request)) {
      bar.show('Recording', done, entries.length);
      const { items } = await admin
        .recordGames(batch.map(({ request }) => request))
        .catch((error: unknown) => {
          const faults = faultsIn(error, batch, this.wording);
          throw faults.length > 0
            ? refusal(faults, 'The club has changed since the file was checked.')
            : error;
        });
      const stored = items.filter(({ status }) => status === 'new');
      report.recorded += stored.length;
      report.known += items.length - stored.length;
      report.unrated = (report.unrated ?? 0) + stored.filter(({ rated }) => !rated).length;
      done += batch.length;
    }
    bar.clear();
  }

  /** With `--enrol`, standard output is for the sign-in links alone. */
  private conclude(): void {
    const { stdout, stderr } = this.shell;
    if (this.options.json) printJson(stdout, this.report);
    else print(this.options.enrol ? stderr : stdout, reportText(this.report));
  }
}

async function lookUp(admin: AdminClient, { games }: GamesSheet): Promise<Directory> {
  const names = [...new Set(games.flatMap(({ first, second }) => [first, second]))];
  const checks = await checkNames(admin, names);
  return new Map(checks.map((check, index) => [names[index] ?? '', check]));
}
