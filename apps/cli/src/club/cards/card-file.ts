import { randomBytes } from 'node:crypto';
import type { Registration } from '#client';
import { type CardRow, type CardSheet, readCards, signInCsv, UnreadableFile, withCodeColumn } from '#sheets';
import { Failure, fileFailure } from '../../failure.js';
import { LockedTextFile } from './locked-text-file.js';
import type { Draft } from './secrets.js';

/** Stands where a row's id will be. It is as long as one, so the id is written over it and nothing else moves. */
const PLACEHOLDER = /^not-enrolled-yet-[\da-f]{19}$/i;

function newPlaceholder(): string {
  return `not-enrolled-yet-${randomBytes(10).toString('hex').slice(1)}`;
}

export function isPlaceholder(id: string): boolean {
  return PLACEHOLDER.test(id);
}

/** The CSV that `--out` names. */
export class CardFile {
  private readonly file: LockedTextFile;
  private sheet: CardSheet;

  constructor(readonly path: string) {
    this.file = new LockedTextFile(path);
    try {
      this.file.open();
      this.sheet = readCards(this.file.text);
    } catch (error) {
      this.file.close();
      throw this.failure('open', error);
    }
  }

  get rows(): readonly CardRow[] {
    return this.sheet.rows;
  }

  get unanswered(): CardRow[] {
    return this.rows.filter(({ card }) => isPlaceholder(card.id));
  }

  /** Adds a row for each that has none. Returns how to take them back. */
  add(drafts: readonly Draft[], appUrl: string): () => void {
    const tokens = new Set(this.rows.map(({ card }) => card.token));
    const cards = drafts
      .filter(({ secrets }) => !tokens.has(secrets.token))
      .map(({ name, secrets }) => ({ id: newPlaceholder(), name, ...secrets }));
    if (cards.length === 0) return () => undefined;

    const undo = this.change(() => {
      const widened = withCodeColumn(this.file.text);
      const { form } = widened ? readCards(widened) : this.sheet;
      const gap = /[^\r\n]/.test(this.file.text.slice(-1)) ? (form.lineEnd ?? '\n') : '';
      const rows = gap + signInCsv(cards, appUrl, form);
      return widened ? this.file.rewriteAndAppend(widened, rows) : this.file.append(rows);
    });
    return () => this.change(undo);
  }

  /** Gives their rows the players' ids. */
  complete(cards: readonly Registration[]): void {
    const ids = new Map(cards.map(({ token, id }) => [token, id]));
    const pairs = this.unanswered.flatMap(({ card }) => {
      const id = ids.get(card.token);
      return id ? [[card.id, id] as const] : [];
    });
    this.change(() => this.file.replace(pairs));
  }

  close(): void {
    this.file.close();
  }

  private change<Result>(work: () => Result): Result {
    try {
      const result = work();
      this.sheet = readCards(this.file.text);
      return result;
    } catch (error) {
      throw this.failure('write', error);
    }
  }

  private failure(verb: string, error: unknown): unknown {
    return error instanceof UnreadableFile
      ? new Failure(`Cannot add cards to ${this.path}, so it is left as it is. ${error.message}`)
      : fileFailure(`${verb} ${this.path}`, error);
  }
}
