import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Credentials } from '#access';
import type { ExportHeader, ExportTrailer, Head } from '#contract';
import { isDamage } from '#database';
import { Projections, type SideRow, type SideTable, StoredEvents, Texts } from '#event-store';
import { PlayerArchive } from '#players';
import { ChainCheck, findLoss } from '../verify/chain-check.js';
import { FORMAT, FORMAT_VERSION, playerDigest, rowDigest } from './format.js';
import { RowCheck } from './row-check.js';

const MOST_FAULTS = 10;
const NO_SUCH_TABLE = '42P01';

/** Its message says what is wrong with the store. */
export class StoreDamaged extends Error {}

export interface ExportOptions {
  /** Faults are listed in the trailer, and do not end it. */
  readonly force?: boolean;
  readonly linesAChunk?: number;
  /** The store has yet to be migrated, so it may lack some tables, and its checkpoints their hashes. */
  readonly isOfEarlierRelease?: boolean;
  /** More fields for the header, which is of this head. */
  readonly describe?: (head: Head) => Promise<object>;
}

@Injectable()
export class Exporter {
  constructor(
    private readonly log: StoredEvents,
    private readonly archive: PlayerArchive,
    private readonly texts: Texts,
    private readonly credentials: Credentials,
    private readonly projections: Projections,
  ) {}

  /** It checks the store as it goes, and throws `StoreDamaged`. So only a sound store gets as far as a trailer. */
  async *export(options: ExportOptions = {}): AsyncGenerator<string> {
    try {
      yield* this.chunks(options);
    } catch (cause) {
      throw isDamage(cause)
        ? new StoreDamaged(`Part of it cannot be read: ${(cause as Error).message}.`, { cause })
        : cause;
    }
  }

  /** Players, texts and credentials are read first and held, since they change. Events do not, so they are read as they are sent. */
  private async *chunks({
    force,
    linesAChunk = 1000,
    isOfEarlierRelease,
    describe,
  }: ExportOptions): AsyncGenerator<string> {
    const faults: string[] = [];
    function found(fault: string | undefined): void {
      if (fault && !force) throw new StoreDamaged(fault);
      if (fault && faults.length < MOST_FAULTS) faults.push(fault);
    }
    const digest = createHash('sha256');
    function chunkOf(lines: readonly object[]): string {
      const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
      digest.update(text);
      return text;
    }

    // A log that has lost its end is a whole chain.
    if (!isOfEarlierRelease) found(findLoss(await this.projections.checkpoints())?.message);
    const { head, players } = await this.archive.snapshot();
    const rowsOf = (table: SideTable): Promise<SideRow[]> =>
      table.upTo(head.position).catch((error: unknown) => {
        if (isOfEarlierRelease && (error as { code?: string }).code === NO_SUCH_TABLE) return [];
        throw error;
      });
    const [texts, credentials] = [await rowsOf(this.texts), await rowsOf(this.credentials)];
    const counts = {
      events: head.position,
      players: players.length,
      ...(texts.length > 0 && { texts: texts.length }),
      ...(credentials.length > 0 && { credentials: credentials.length }),
    };
    const header: ExportHeader = {
      kind: 'header',
      format: FORMAT,
      formatVersion: FORMAT_VERSION,
      ...counts,
      head,
    };
    yield chunkOf([{ ...header, ...(await describe?.(head)) }]);

    const [chain, rows] = [new ChainCheck(head), new RowCheck()];
    for await (const page of this.log.pages(head.position, linesAChunk)) {
      for (const event of page) {
        found(chain.next(event)?.message);
        rows.takeEvent(event);
      }
      yield chunkOf(page.map((event) => ({ kind: 'event', ...event })));
    }
    found(chain.end()?.message);
    for (const player of players) rows.takeRow(player);
    found(rows.fault);

    while (players.length > 0) {
      yield chunkOf(
        players
          .splice(0, linesAChunk)
          .map((player) => ({ kind: 'player', ...player, digest: playerDigest(player) })),
      );
    }
    for (const [kind, beside] of [
      ['text', texts],
      ['credential', credentials],
    ] as const) {
      while (beside.length > 0)
        yield chunkOf(beside.splice(0, linesAChunk).map((row) => ({ kind, ...row, digest: rowDigest(row) })));
    }

    const trailer: ExportTrailer = { kind: 'trailer', ...counts, head, digest: digest.digest('hex') };
    yield `${JSON.stringify({ ...trailer, ...(faults.length > 0 && { faults }) })}\n`;
  }
}
