import { basename } from 'node:path';
import { ConnectionError, isProblem, type NameCheck, type NewPlayer } from '#client';
import { MAX_NAMES, opensOnlyHere } from '#contract';
import { checkNames, quoted, signInCsv } from '#sheets';
import type { AdminSession } from '../../admin/with-admin.js';
import { Failure } from '../../failure.js';
import { counted, print, type Shell } from '../../shell.js';
import { findAppUrl } from './app-url.js';
import { CardFile } from './card-file.js';
import { cardFinder, cardsInBatches, cardsInRows, type EarlierCard } from './earlier-cards.js';
import { type KeptBatch, KeptCards, nameHash } from './kept-cards.js';
import { cardWith, type Draft, enrolWith, newSecrets, secretsOf } from './secrets.js';
import { StandardOutput } from './standard-output.js';

const RUN_AGAIN = "The cards' secrets are saved. Run the same command again to get the cards.";

export interface CardOptions {
  readonly out?: string;
  /** Those whom it enrols are bots. */
  readonly bot?: boolean;
  /** The command expects names that are enrolled already, and whose cards are not wanted. */
  readonly skipEnrolled?: boolean;
}

export async function withCards(
  options: CardOptions,
  session: AdminSession,
  shell: Shell,
  work: (cards: Cards) => Promise<void>,
): Promise<void> {
  const appUrl = await findAppUrl(session, shell);
  const file = options.out === undefined ? undefined : new CardFile(options.out);
  try {
    const cards = new Cards(file, appUrl, options, session, shell);
    await work(cards).finally(() => cards.mentionEmptied());
  } finally {
    file?.close();
  }
}

/**
 * The sign-in cards of one run: `recall`, `enrol`, then `deliver`. Their secrets are on the disk before anybody is
 * enrolled, in the file of `--out` or else among the kept cards, so the next run can finish whatever this one leaves.
 */
export class Cards {
  private readonly kept: KeptCards;
  private readonly output: StandardOutput;
  private earlier: EarlierCard[] = [];
  private findEarlier = cardFinder([]);
  /** By the key of the name that was asked for. */
  private readonly due = new Map<string, NewPlayer>();
  /** Of the players who were enrolled before this run, and whose cards are due or in the file. */
  private readonly recalled = new Set<string>();
  /** By player. They stay with their batch, which tells their players from namesakes. */
  private readonly ended = new Map<string, Draft>();
  private hasWithheld = false;
  private isPrinted = false;

  constructor(
    private readonly file: CardFile | undefined,
    /** What their links begin with. */
    readonly appUrl: string,
    private readonly options: CardOptions,
    private readonly session: AdminSession,
    private readonly shell: Shell,
  ) {
    this.kept = new KeptCards(shell.env, session.service.url);
    this.output = new StandardOutput(shell.stdout);
  }

  /** Finds the cards that earlier runs made for these names. */
  async recall(checks: readonly NameCheck[]): Promise<void> {
    const asked = new Set(checks.flatMap(({ key }) => (key ? nameHash(key) : [])));
    const related = this.kept.all().filter((batch) => isAbout(batch, asked));
    const wanted = related.filter((batch) => this.wants(batch));
    this.hasWithheld = wanted.length < related.length;
    this.earlier = [
      ...(await cardsInBatches(this.session, wanted)),
      ...(await cardsInRows(this.session, this.file?.rows ?? [])),
    ];
    this.findEarlier = cardFinder(this.earlier);

    const ended = new Map(
      this.earlier.flatMap((kept) => (kept.isEnded ? [[kept.nameHash, kept.secrets]] : [])),
    );
    for (const check of checks) {
      const { key, player } = check;
      const [card, secrets] = [this.findEarlier(check), ended.get(nameHash(key ?? ''))];
      if (!card && key && player?.name && secrets)
        this.ended.set(player.id, { key, name: player.name, secrets });
      if (!card || this.recalled.has(card.id)) continue;
      this.due.set(key ?? card.id, card);
      this.recalled.add(card.id);
    }
  }

  /** A name whose player has a card, and has been renamed since, is still that player's. */
  async withRenamed(checks: readonly NameCheck[]): Promise<NameCheck[]> {
    const idOf = (check: NameCheck): string | undefined => this.findEarlier(check)?.id;
    const ids = checks.flatMap((check) => (check.player ? [] : (idOf(check) ?? [])));
    const renamed = new Map(
      (await checkNames(this.session.admin, ids)).map(({ player }) => [player?.id, player]),
    );
    return checks.map((check) => ({ ...check, player: check.player ?? renamed.get(idOf(check)) ?? null }));
  }

  isRecalled(playerId: string): boolean {
    return this.recalled.has(playerId) || this.ended.has(playerId);
  }

  /** The players whose cards an earlier run saved and never delivered. */
  get undelivered(): Set<string> {
    const waiting = new Set([
      ...(this.file?.unanswered ?? []).map(({ card }) => card.token),
      ...this.kept
        .all()
        .flatMap(({ printedTo, cards }) =>
          printedTo === undefined ? cards.map(({ secrets }) => secrets.token) : [],
        ),
    ]);
    return new Set(this.all.flatMap(({ id, token }) => (waiting.has(token) ? id : [])));
  }

  /** Of whoever has been enrolled under the name that has this key. */
  idOf(key: string): string | undefined {
    return this.due.get(key)?.id;
  }

  /** Whether `--out` would get cards that this run does not print. */
  get areKeptForOut(): boolean {
    return this.hasWithheld;
  }

  /** Whether this run's cards can be had again once they are delivered. */
  get outlastDelivery(): boolean {
    return this.file !== undefined || this.output.file !== undefined;
  }

  get all(): NewPlayer[] {
    return [...this.due.values()];
  }

  /** Ctrl-C waits for a reply, which spares a second run. */
  async enrol(newcomers: readonly Omit<Draft, 'secrets'>[]): Promise<void> {
    const spares = new Map(this.earlier.flatMap((row) => (row.isSpare ? [[row.nameHash, row.secrets]] : [])));
    // Those that were recalled from the kept cards have no rows yet.
    this.file?.add(this.drafts, this.appUrl);
    for (let start = 0; start < newcomers.length; start += MAX_NAMES) {
      this.session.signal.throwIfAborted();
      const drafts = newcomers.slice(start, start + MAX_NAMES).map(({ name, key, reference }) => ({
        name,
        key,
        reference,
        secrets: spares.get(nameHash(key)) ?? newSecrets(),
      }));
      const forget = this.save(drafts);
      const cards = await enrolWith(this.session.uninterrupted, drafts, this.options.bot).catch(
        async (error: unknown) => {
          if (!(await this.isRefusal(error, drafts))) throw withAdvice(error);
          forget();
          throw error;
        },
      );
      for (const [index, card] of cards.entries()) this.due.set(drafts[index]?.key ?? card.id, card);
    }
  }

  /** `text` is what standard output gets, by default the CSV unless that goes to a file. */
  async deliver(text = this.file ? undefined : this.csv()): Promise<void> {
    try {
      this.file?.complete([...this.earlier.flatMap(({ card }) => card ?? []), ...this.all]);
      if (text !== undefined) await this.output.print(text);
    } catch (error) {
      throw this.due.size > 0 ? withAdvice(error) : error;
    }

    this.isPrinted = !this.file;
    const [batches, drafts] = [this.kept.all(), [...this.drafts, ...this.ended.values()]];
    if (!this.file && this.output.file && drafts.length > 0)
      this.kept.keep(drafts, this.output.file.identity);
    this.kept.drop(drafts, batches);
  }

  /** What to tell the user after `deliver`. */
  remarks(): string[] {
    const { file, recalled, due, ended } = this;
    const remarks = [...ended.values()].map(
      ({ name }) => `The card of ${quoted(name)} is left out, since it works no more.`,
    );
    if (!file && recalled.size > 0)
      remarks.push(`The output includes ${counted(recalled.size, 'card')} from an earlier run.`);
    const codeless = this.all.filter(({ linkSecret }) => !linkSecret).length;
    if (codeless > 0)
      remarks.push(
        `An earlier release made ${counted(codeless, 'card')} here, with no code and with a link that works again and again. For new ones, choose "New cards" under Admin, Players.`,
      );
    const hasNewLinks = this.all.some(({ id }) => !file || !recalled.has(id));
    if (hasNewLinks && opensOnlyHere(this.appUrl))
      remarks.push(
        `Warning: the links point at ${new URL(this.appUrl).hostname}, so they open only on this computer. The codes work anywhere. Set FOURFOLD_PUBLIC_URL to the address that the players use.`,
      );
    if (!file) return remarks;

    for (const { line, card } of file.unanswered)
      remarks.push(`Line ${line} of ${file.path} is no card: ${quoted(card.name)} was not enrolled with it.`);
    for (const { unknownLine } of this.earlier)
      if (unknownLine)
        remarks.push(
          `Line ${unknownLine} of ${file.path} is no card here: this server does not know its player.`,
        );
    return due.size > 0 ? [...remarks, `The cards are in ${basename(file.path)}.`] : remarks;
  }

  mentionEmptied(): void {
    const { file } = this.output;
    if (!file?.wasEmpty) return;
    const dead = new Set(this.earlier.flatMap(({ card, secrets }) => (card ? [] : secrets.token)));
    const printed = new Set(this.isPrinted ? this.all.map(({ token }) => token) : []);
    const missing = this.kept
      .all()
      .flatMap(({ printedTo, cards }) => (printedTo === file.identity ? cards : []))
      .filter(({ secrets: { token } }) => !dead.has(token) && !printed.has(token));
    if (missing.length > 0)
      print(
        this.shell.stderr,
        `Before > emptied it, the output's file held ${counted(missing.length, 'card')} that it now lacks. To get them back, enrol their names again with --out FILE.`,
      );
  }

  private get drafts(): Draft[] {
    return [...this.due].map(([key, card]) => ({ key, name: card.name, secrets: secretsOf(card) }));
  }

  private csv(): string {
    return signInCsv(this.all, this.appUrl).trimEnd();
  }

  /** Cards that were printed once are printed again only in place of a file that `>` may have emptied. */
  private wants({ printedTo }: KeptBatch): boolean {
    if (printedTo === undefined || this.file) return true;
    const { wasEmpty = false, identity } = this.output.file ?? {};
    return wasEmpty && (identity === printedTo || !this.options.skipEnrolled);
  }

  /** Returns how to forget them. */
  private save(drafts: readonly Draft[]): () => void {
    if (this.file) return this.file.add(drafts, this.appUrl);
    this.kept.keep(drafts);
    return () => this.kept.drop(drafts);
  }

  /** The client's own retry can be refused after a first attempt went through, so the secrets are tried as well. */
  private async isRefusal(error: unknown, drafts: readonly Draft[]): Promise<boolean> {
    if (!isProblem(error) || error.status >= 500) return false;
    for (const { secrets } of drafts) if (await cardWith(this.session.service.client, secrets)) return false;
    return true;
  }
}

/** Cards that somebody has had go only to a roster with most of their names: one name alone may be a namesake's. */
function isAbout({ printedTo, cards }: KeptBatch, asked: ReadonlySet<string>): boolean {
  const shared = cards.filter((card) => asked.has(card.nameHash)).length;
  return shared > (printedTo === undefined ? 0 : cards.length / 2);
}

export function withAdvice(error: unknown, advice = RUN_AGAIN): unknown {
  const isExpected = error instanceof Failure || error instanceof ConnectionError || isProblem(error);
  return isExpected ? new Failure(`${error.message}\n${advice}`) : error;
}
