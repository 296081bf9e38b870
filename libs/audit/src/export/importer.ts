import { Injectable } from '@nestjs/common';
import { type EntityManager, QueryFailedError } from 'typeorm';
import { Credentials } from '#access';
import type { Head } from '#contract';
import { Database, isUnavailable } from '#database';
import { StoredEvents, Texts } from '#event-store';
import { PlayerArchive } from '#players';
import { forgetUptime } from '#uptime';
import { CannotImport } from './cannot-import.js';
import { ExportCheck } from './export-check.js';
import { type Line, readLines } from './read-lines.js';

/** A batch ends at whichever of these comes first. */
const BATCH = { lines: 2000, characters: 4_000_000 };

export interface Imported {
  readonly events: number;
  readonly players: number;
  readonly head: Head;
  /** Players who had no row. */
  readonly placeholders: number;
}

interface ImportOptions {
  /** Players who have no row get a placeholder name. */
  readonly force?: boolean;
  /** Whatever else must commit with it. */
  readonly alongside?: (transaction: EntityManager) => Promise<void>;
}

type OnProgress = (done: number, total: number) => void;

@Injectable()
export class Importer {
  constructor(
    private readonly database: Database,
    private readonly log: StoredEvents,
    private readonly archive: PlayerArchive,
    private readonly texts: Texts,
    private readonly credentials: Credentials,
  ) {}

  /** All or nothing, and so the one transaction that outlasts a batch. Throws `CannotImport`. */
  import(
    file: AsyncIterable<Buffer>,
    onProgress: OnProgress,
    { force, alongside }: ImportOptions = {},
  ): Promise<Imported> {
    return this.database.transaction(async (transaction) => {
      await transaction.query(
        'SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL synchronous_commit = on',
      );
      if (!(await this.log.lockForRestore(transaction)) || !(await this.archive.isEmpty(transaction))) {
        throw new CannotImport('The store is not empty. Import needs a new database or data directory.');
      }

      const { head, players, playerRows } = await this.copy(file, transaction, onProgress);
      if (playerRows.fault && !force)
        throw new CannotImport(
          `${playerRows.fault} If no better file is left, \`fourfold import --force FILE\` gives them a placeholder name.`,
        );
      const { missing } = playerRows;
      await this.archive.restorePlaceholders(missing, transaction);

      await transaction.query('ANALYZE events, players');
      await this.archive.restoreMerges(transaction);
      await this.archive.restoreBots(transaction);
      await forgetUptime(transaction);
      await alongside?.(transaction);
      return { events: head.position, players: players + missing.length, head, placeholders: missing.length };
    });
  }

  private async copy(
    file: AsyncIterable<Buffer>,
    transaction: EntityManager,
    onProgress: OnProgress,
  ): Promise<ExportCheck> {
    const check = new ExportCheck();
    const tables = { event: this.log, player: this.archive, text: this.texts, credential: this.credentials };
    let [batch, characters]: [(Line & { kind: string })[], number] = [[], 0];
    const flush = async (): Promise<void> => {
      for (const [kind, table] of Object.entries(tables))
        await store(
          batch.filter((line) => line.kind === kind),
          (json) => table.restore(json, transaction),
        );
      [batch, characters] = [[], 0];
      if (check.header)
        onProgress(check.head.position + check.players, check.header.events + check.header.players);
    };

    for await (const lines of readLines(file)) {
      for (const line of lines) {
        batch.push({ ...line, kind: check.next(line) });
        characters += line.length;
      }
      if (batch.length >= BATCH.lines || characters >= BATCH.characters) await flush();
    }
    check.end();
    await flush();
    return check;
  }
}

/** Lines can be sound one by one, and still clash with each other. */
async function store(lines: Line[], insert: (json: string[]) => Promise<void>): Promise<void> {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return;
  try {
    await insert(lines.map(({ text }) => text));
  } catch (error) {
    if (!(error instanceof QueryFailedError) || isUnavailable(error)) throw error;
    throw new CannotImport(`Lines ${first.number} to ${last.number} cannot be stored: ${error.message}.`);
  }
}
