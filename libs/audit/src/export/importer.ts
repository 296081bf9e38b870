import { Injectable } from '@nestjs/common';
import { type EntityManager, QueryFailedError } from 'typeorm';
import { Credentials } from '#access';
import type { Head } from '#contract';
import { Database, isUnavailable } from '#database';
import { LogLoader, Projections, type StoredEvent, Texts } from '#event-store';
import { PlayerArchive } from '#players';
import { forgetUptime } from '#uptime';
import { CannotImport } from './cannot-import.js';
import { type CheckedLine, ExportCheck } from './export-check.js';
import { readLines } from './read-lines.js';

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
    private readonly log: LogLoader,
    private readonly archive: PlayerArchive,
    private readonly texts: Texts,
    private readonly credentials: Credentials,
    private readonly projections: Projections,
  ) {}

  /** All or nothing, and so the one transaction that outlasts a batch. Throws `CannotImport`. */
  async import(
    file: AsyncIterable<Buffer>,
    onProgress: OnProgress,
    { force, alongside }: ImportOptions = {},
  ): Promise<Imported> {
    const headStart = this.projections.headStart();
    await headStart.begin();
    return this.database.transaction(async (transaction) => {
      await transaction.query(
        'SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL synchronous_commit = on',
      );
      if (!(await this.log.lock(transaction)) || !(await this.archive.isEmpty(transaction))) {
        throw new CannotImport('The store is not empty. Import needs a new database or data directory.');
      }

      const take = async (batch: CheckedLine[]): Promise<void> => {
        await this.storeBatch(batch, transaction);
        await headStart.take(eventsIn(batch), transaction);
      };
      const { head, players, playerRows } = await this.log.indexingAfter(
        () => this.copy(file, take, onProgress),
        transaction,
      );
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

  /** A batch is checked while the one before it is stored. */
  private async copy(
    file: AsyncIterable<Buffer>,
    storeBatch: (batch: CheckedLine[]) => Promise<void>,
    onProgress: OnProgress,
  ): Promise<ExportCheck> {
    const check = new ExportCheck();
    let stored = Promise.resolve();
    try {
      for await (const batch of checkedBatches(file, check)) {
        await stored;
        stored = storeBatch(batch);
        stored.catch(() => undefined);
        if (check.header)
          onProgress(check.head.position + check.players, check.header.events + check.header.players);
      }
    } finally {
      // Also before a rollback, and its fault is on the earlier line.
      await stored;
    }
    return check;
  }

  private async storeBatch(batch: CheckedLine[], transaction: EntityManager): Promise<void> {
    const ofKind = (kind: string): CheckedLine[] => batch.filter((line) => line.kind === kind);
    await store(ofKind('event'), (lines) => this.log.load(eventsIn(lines), transaction));

    const tables = { player: this.archive, text: this.texts, credential: this.credentials };
    for (const [kind, table] of Object.entries(tables))
      await store(ofKind(kind), (lines) =>
        table.restore(
          lines.map(({ text }) => text),
          transaction,
        ),
      );
  }
}

function eventsIn(lines: readonly CheckedLine[]): StoredEvent[] {
  return lines.map(({ event }) => event).filter((event) => event !== undefined);
}

async function* checkedBatches(
  file: AsyncIterable<Buffer>,
  check: ExportCheck,
): AsyncGenerator<CheckedLine[]> {
  let [batch, characters]: [CheckedLine[], number] = [[], 0];
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      batch.push(check.next(line));
      characters += line.length;
    }
    if (batch.length < BATCH.lines && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  check.end();
  yield batch;
}

/** Lines can be sound one by one, and still clash with each other. */
async function store(lines: CheckedLine[], insert: (lines: CheckedLine[]) => Promise<void>): Promise<void> {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return;
  try {
    await insert(lines);
  } catch (error) {
    if (!(error instanceof QueryFailedError) || isUnavailable(error)) throw error;
    throw new CannotImport(`Lines ${first.number} to ${last.number} cannot be stored: ${error.message}.`);
  }
}
