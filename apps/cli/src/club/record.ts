import type { NameCheck } from '#client';
import { MAX_RECORDS, signInLink } from '#contract';
import { type Fault, type GamesSheet, MAX_GAMES_BYTES, quoted, readGames } from '#sheets';
import { type AdminOptions, type AdminSession, withAdmin } from '../admin/with-admin.js';
import { EXIT, Failure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { batches } from './batches.js';
import { type Cards, withCards } from './cards/cards.js';
import { checkGames, faultsIn, type Findings, type Wording } from './check-games.js';
import { type Directory, entriesOf, type Entry } from './entries.js';
import { readSheet } from './input.js';
import { inOrderOfPlay } from './order-of-play.js';
import { checkNames } from './players.js';
import { type RecordReport, reportText } from './record-report.js';
import { inLineOrder, refusal } from './refusal.js';
import { mentionUnread } from './unread.js';

export interface RecordOptions extends AdminOptions {
  readonly dryRun?: boolean;
  readonly encoding?: string;
  readonly enrol?: boolean;
  readonly fromZero?: boolean;
  readonly out?: string;
  readonly tz?: string;
}

export async function record(file: string, options: RecordOptions, shell: Shell): Promise<void> {
  const { encoding, fromZero = false, enrol, out } = options;
  if (out !== undefined && !enrol)
    throw new Failure('--out is for the cards of new players, so give --enrol too.', EXIT.wrongUsage);
  const sheet = await readSheet({ file, encoding, mostBytes: MAX_GAMES_BYTES }, shell, (text) =>
    readGames(text, { fromZero, fromZeroAdvice: 'give --from-zero' }),
  );
  return withAdmin(options, shell, (session) => {
    const run = (cards?: Cards): Promise<void> => new Recording(sheet, cards, options, session, shell).run();
    return enrol ? withCards({ out, skipEnrolled: true }, session, shell, run) : run();
  });
}

class Recording {
  private readonly wording: Wording;
  private readonly report: RecordReport;

  constructor(
    private readonly sheet: GamesSheet,
    /** With `--enrol`. */
    private readonly cards: Cards | undefined,
    private readonly options: RecordOptions,
    private readonly session: AdminSession,
    private readonly shell: Shell,
  ) {
    const { dryRun = false, fromZero = false } = options;
    this.wording = { dateHeading: sheet.dateHeading, fromZero };
    this.report = { dryRun, recorded: 0, known: 0, unrated: 0, skipped: sheet.skipped, enrolled: [] };
  }

  async run(): Promise<void> {
    const { sheet, cards, options, session, report } = this;
    const names = [...new Set(sheet.games.flatMap(({ first, second }) => [first, second]))];
    const checks = await checkNames(session.admin, names);
    await cards?.recall(checks);
    const directory = await this.directoryOf(names, checks);
    let entries = entriesOf(sheet.games, directory, options.tz);
    const findings = await checkGames(session, entries, directory, this.wording);
    mentionUnread(sheet.unread, this.shell);
    this.requireSound(findings);
    this.mentionUndated(findings);
    this.warnOfRenames(findings);

    const { newcomers } = findings;
    report.known = findings.known;
    if (options.dryRun) {
      const rated = [...findings.fresh.values()];
      report.recorded = rated.length;
      report.unrated = rated.includes(undefined) ? null : rated.filter((isRated) => !isRated).length;
      for (const { name } of newcomers) report.enrolled.push({ name });
      if (options.json) printJson(this.shell.stdout, report);
      else this.printSummary();
      return;
    }

    await this.enrol(newcomers);
    try {
      if (newcomers.length > 0) {
        const enrolled = await this.directoryOf(names, await checkNames(session.admin, names));
        entries = entriesOf(sheet.games, enrolled, options.tz);
      }
      await this.store(
        inOrderOfPlay(
          entries.filter(({ game }) => findings.fresh.has(game)),
          options.tz,
        ),
      );
    } catch (error) {
      session.bar.clear();
      if (options.json) await this.printReport();
      print(
        this.shell.stderr,
        `Cut short after ${counted(report.recorded, 'game')} or more. Run it again to record the rest.`,
      );
      if (report.enrolled.length > 0 && !cards?.outlastDelivery)
        print(
          this.shell.stderr,
          "The new players' links are not printed again, so keep that output: add to it with >>, since > would wipe it.",
        );
      throw error;
    }
    if (options.json) await this.printReport();
    else this.printSummary();
    for (const remark of cards?.remarks() ?? []) print(this.shell.stderr, remark);
  }

  private async directoryOf(names: readonly string[], checks: readonly NameCheck[]): Promise<Directory> {
    const found = (await this.cards?.withRenamed(checks)) ?? checks;
    return new Map(found.map((check, index) => [names[index] ?? '', check]));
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

  private async enrol(newcomers: Findings['newcomers']): Promise<void> {
    const { cards, options, report } = this;
    if (!cards) return;
    await cards.enrol(newcomers);
    if (!options.json && cards.all.length > 0) await cards.deliver();
    for (const card of cards.all) {
      // The JSON is how an earlier run's cards are delivered, too.
      if (!cards.isRecalled(card.id) || (options.json && options.out === undefined))
        report.enrolled.push({ ...card, link: signInLink(cards.appUrl, card) });
    }
  }

  private async store(entries: readonly Entry[]): Promise<void> {
    const {
      session: { admin, bar },
      report,
    } = this;
    let done = 0;
    for (const batch of batches(entries, MAX_RECORDS, ({ request }) => request())) {
      bar.show('Recording', done, entries.length);
      const { items } = await admin
        .recordGames(batch.map(({ request }) => request()))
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

  private async printReport(): Promise<void> {
    if (this.cards) await this.cards.deliver(JSON.stringify(this.report, null, 2));
    else printJson(this.shell.stdout, this.report);
  }

  /** With `--enrol`, standard output is for the sign-in links alone. */
  private printSummary(): void {
    print(this.options.enrol ? this.shell.stderr : this.shell.stdout, reportText(this.report));
  }
}
