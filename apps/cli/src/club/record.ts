import { createHash } from 'node:crypto';
import type { NameCheck } from '#client';
import { MAX_RECORDS, signInLink } from '#contract';
import {
  batches,
  BESIDE_TOURNAMENT,
  checkGames,
  checkNames,
  type DateOrder,
  type Directory,
  entriesOf,
  type Entry,
  type Fault,
  faultsIn,
  type FileForm,
  type Findings,
  findLookalikes,
  findOldNames,
  freshAmong,
  FROM_ANOTHER_FILE,
  type GamesSheet,
  IN_TOURNAMENT,
  inOrderOfPlay,
  type Lookalikes,
  MAX_GAMES_BYTES,
  type OldNames,
  quoted,
  readGames,
  RECORDED_EARLIER,
  type Referencing,
  type SheetGame,
  takeAsKnown,
  tournamentRows,
  undatedFromAnotherFile,
  undatedFromEarlier,
  type Wording,
} from '#sheets';
import { type AdminOptions, type AdminSession, withAdmin } from '../admin/with-admin.js';
import { EXIT, Failure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { type Cards, withCards } from './cards/cards.js';
import { readSheet } from './input.js';
import { type RecordReport, reportText } from './record-report.js';
import { inLineOrder, MOST_SHOWN, refusal } from './refusal.js';
import { UndatedSources } from './undated-sources.js';
import { mentionUnread } from './unread.js';

export interface RecordOptions extends AdminOptions, FileForm {
  readonly bot?: boolean;
  readonly dateOrder?: DateOrder;
  readonly dryRun?: boolean;
  readonly enrol?: boolean;
  readonly fromZero?: boolean;
  readonly out?: string;
  readonly recordAnyway?: boolean;
  readonly skipRecorded?: boolean;
  readonly tz?: string;
}

/** The reason for each. */
type Doubts = ReadonlyMap<SheetGame, string>;

function doubtsOf(games: Iterable<SheetGame>, reason: string): Doubts {
  return new Map([...games].map((game) => [game, reason]));
}

/** Doubts that one answer settles. */
interface Question {
  readonly doubts: Doubts;
  readonly advice: string;
}

const ADVICE = {
  repeats: 'If such a game is another one, give it a date. If they are the same ones, give --skip-recorded.',
  untimed:
    'If the game with no row was in this file, correct or void it. If it was in another, and a line here is another game than that file had, give it a time. If none is, give --skip-recorded.',
  changed: 'If a row was not changed, but is another game, give --record-anyway.',
  lookalikes:
    'If such games are the same ones, give --skip-recorded. If they are other ones, give --record-anyway.',
  same: 'To leave out the games that a tournament has, give --skip-recorded. If they are other ones, give --record-anyway alone.',
  beside:
    'If a line that differs from a tournament’s game is another game, give --record-anyway, with --skip-recorded to leave out those that it has. If not, mend the line or the tournament’s result.',
};

function lookalikeQuestions(inDoubt: Doubts, { changed, repeats }: Lookalikes): Question[] {
  return [
    { doubts: repeats, advice: ADVICE.untimed },
    { doubts: new Map([...inDoubt].filter(([row]) => changed.has(row))), advice: ADVICE.changed },
    { doubts: new Map([...inDoubt].filter(([row]) => !changed.has(row))), advice: ADVICE.lookalikes },
  ];
}

export async function record(file: string, options: RecordOptions, shell: Shell): Promise<void> {
  const { encoding, dateOrder, fromZero = false, enrol, bot, out } = options;
  if (out !== undefined && !enrol)
    throw new Failure('--out is for the cards of new players, so give --enrol too.', EXIT.wrongUsage);
  if (bot && !enrol) throw new Failure('--bot is for new players, so give --enrol too.', EXIT.wrongUsage);
  const sheet = await readSheet(
    { file, encoding, sheet: options.sheet, mostBytes: MAX_GAMES_BYTES },
    shell,
    (text) =>
      readGames(text, {
        fromZero,
        fromZeroAdvice: 'give --from-zero',
        dateOrder,
        dateOrderAdvice: 'Give --date-order day-first or month-first',
      }),
  );
  return withAdmin(options, shell, (session) => {
    const sources = new UndatedSources(file, options.sheet, shell);
    const run = (cards?: Cards): Promise<void> =>
      new Recording(sheet, sources, cards, options, session, shell).run();
    return enrol ? withCards({ out, bot, skipEnrolled: true }, session, shell, run) : run();
  });
}

class Recording {
  private readonly wording: Wording;
  private readonly referencing: Referencing;
  private readonly report: RecordReport;

  constructor(
    private readonly sheet: GamesSheet,
    private readonly sources: UndatedSources,
    /** With `--enrol`. */
    private readonly cards: Cards | undefined,
    private readonly options: RecordOptions,
    private readonly session: AdminSession,
    private readonly shell: Shell,
  ) {
    const { dryRun = false, fromZero = false } = options;
    this.wording = { dateHeading: sheet.dateHeading, fromZero };
    this.referencing = { tz: options.tz, sha256: (text) => createHash('sha256').update(text).digest('hex') };
    this.report = { dryRun, recorded: 0, known: 0, unrated: 0, skipped: sheet.skipped, enrolled: [] };
  }

  async run(): Promise<void> {
    const { sheet, cards, options, session, report } = this;
    const names = [...new Set(sheet.games.flatMap(({ first, second }) => [first, second]))];
    const checks = await checkNames(session.admin, names);
    await cards?.recall(checks);
    const directory = await this.directoryOf(names, checks);
    let entries = entriesOf(sheet.games, directory, this.referencing);
    const findings = await checkGames(session.admin, entries, directory, this.wording, (done) =>
      session.bar.show('Checking', done, entries.length),
    );
    session.bar.clear();
    const oldNames =
      findings.faults.length > 0
        ? undefined
        : await findOldNames(session.admin, findings, directory, this.referencing);
    mentionUnread(sheet.unread, this.shell);
    const repeats = await this.repeatsIn(entries, findings);
    const found = await this.lookalikesIn(findings, directory);
    const lookalikes: Doubts = found && !options.recordAnyway ? found.inDoubt : new Map();
    const { same, beside } = tournamentRows(findings);
    const inTournament = options.skipRecorded ? [...same] : [];
    this.requireSound(findings, oldNames, [
      { doubts: repeats, advice: ADVICE.repeats },
      ...(found && !options.skipRecorded ? lookalikeQuestions(lookalikes, found) : []),
      ...this.tournamentQuestions(
        same,
        [...beside].filter((game) => !lookalikes.has(game)),
      ),
    ]);
    for (const game of [...lookalikes.keys(), ...inTournament]) findings.fresh.delete(game);
    this.mentionTournament(inTournament);
    const [skipped] = [...lookalikes.keys()].sort((a, b) => a.line - b.line);
    if (skipped)
      print(
        this.shell.stderr,
        `Taken for recorded already: ${counted(lookalikes.size, 'game')} in doubt, from line ${skipped.line}.`,
      );
    this.mentionUndated(findings);
    if (oldNames?.isComplete === false)
      print(
        this.shell.stderr,
        'Only the oldest games were compared with those of renamed and merged players. Check that each name is the one that its games were recorded under.',
      );

    const { newcomers } = findings;
    report.known = findings.known.size + lookalikes.size + inTournament.length;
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
        entries = entriesOf(sheet.games, enrolled, this.referencing);
      }
      this.sources.remember(entries.filter(({ game }) => !game.playedAt));
      await this.store(inOrderOfPlay(freshAmong(entries, findings), options.tz));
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

  /** The undated games that are recorded already, though perhaps not from this file. */
  private async repeatsIn(entries: readonly Entry[], { known, fresh }: Findings): Promise<Doubts> {
    if (this.options.skipRecorded) return new Map();
    const undated = entries.filter(({ game }) => !game.playedAt && known.has(game));
    const ofGrownFile = new Set(fresh.size > 0 ? this.sources.fromThisFile(undated) : []);
    const earlier = undatedFromEarlier(known).filter((game) => !ofGrownFile.has(game));
    const foreign = [
      ...this.sources.fromOtherFiles(undated),
      ...(await undatedFromAnotherFile(this.session.admin, known)),
    ];
    return new Map([...doubtsOf(earlier, RECORDED_EARLIER), ...doubtsOf(foreign, FROM_ANOTHER_FILE)]);
  }

  private async lookalikesIn(findings: Findings, directory: Directory): Promise<Lookalikes | undefined> {
    if (findings.faults.length > 0) return undefined;
    const found = await findLookalikes(this.session.reader, findings, directory, this.options.tz);
    takeAsKnown(findings, found.corrected);
    return found;
  }

  /** A row that no game of the tournament accounts for is never skipped, since that could lose a game. */
  private tournamentQuestions(same: Iterable<SheetGame>, beside: Iterable<SheetGame>): Question[] {
    const { skipRecorded, recordAnyway } = this.options;
    if (recordAnyway) return [];
    return [
      { doubts: doubtsOf(skipRecorded ? [] : same, IN_TOURNAMENT), advice: ADVICE.same },
      { doubts: doubtsOf(beside, BESIDE_TOURNAMENT), advice: ADVICE.beside },
    ];
  }

  private mentionTournament(skipped: readonly SheetGame[]): void {
    if (skipped.length === 0) return;
    const lines = skipped.map(({ line }) => line).sort((a, b) => a - b);
    const shown = lines.slice(0, MOST_SHOWN).join(', ') + (lines.length > MOST_SHOWN ? ' and more' : '');
    print(
      this.shell.stderr,
      `Left out, since a tournament has ${lines.length > 1 ? 'them: lines' : 'it: line'} ${shown}.`,
    );
  }

  private requireSound(
    { faults: refused, newcomers }: Findings,
    oldNames: OldNames | undefined,
    questions: readonly Question[],
  ): void {
    const strangers = this.options.enrol ? [] : newcomers.filter(({ key }) => !oldNames?.keys.has(key));
    const unknown = strangers.map(({ name, line }): Fault => ({
      line,
      message: `${quoted(name)} is not enrolled.`,
    }));
    const faults = [
      ...this.sheet.faults,
      ...refused,
      ...unknown,
      ...(oldNames?.faults ?? []),
      ...questions.flatMap(({ doubts }) => [...doubts]).map(([{ line }, message]) => ({ line, message })),
    ];
    if (faults.length === 0) return;

    if (this.options.json) printJson(this.shell.stdout, { faults: inLineOrder(faults) });
    const conclusion = ['Nothing was recorded.'];
    if (unknown.length > 0)
      conclusion.push('Check how the names are spelled, or give --enrol to enrol them.');
    for (const { doubts, advice } of questions) if (doubts.size > 0) conclusion.push(advice);
    throw refusal(faults, conclusion.join(' '));
  }

  private mentionUndated({ fresh, known }: Findings): void {
    const [added, found] = [fresh, known].map((games) =>
      [...games.keys()].filter(({ playedAt }) => !playedAt),
    );
    if (added?.[0])
      print(
        this.shell.stderr,
        `No date for ${counted(added.length, 'game')}, from line ${added[0].line}. A game with no date counts as played now.`,
      );
    if (found?.[0])
      print(
        this.shell.stderr,
        `Taken for recorded already: ${counted(found.length, 'game')} with no date, from line ${found[0].line}. If one is another game, give it a date.`,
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
