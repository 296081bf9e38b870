import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { Aggregates } from '../aggregates/aggregates.js';
import { Batcher } from './batcher.js';
import { encodeAppend, type EncodedAppend } from './encode-append.js';
import type { Append } from './events.js';

/** Bounds how long one node holds the log's lock. */
const MAX_BATCH = 500;

/** The SQLSTATE that `append_or_fail` raises. */
const DOES_NOT_FOLLOW = 'FF001';

/** One data-modifying statement that returns a row if it wrote one, and none otherwise. */
export interface RowWrite {
  readonly sql: string;
  readonly parameters: readonly unknown[];
}

export interface Appended {
  /** The position of its last event, or `null` if it was refused. */
  readonly last: number | null;
  readonly append: EncodedAppend;
}

@Injectable()
export class LogWriter {
  /** The time that new events bear, in epoch milliseconds. The demo sets it back, to play a month of games. */
  now = (): number => Date.now();
  private readonly batcher = new Batcher((appends: EncodedAppend[]) => this.send(appends), MAX_BATCH);
  private readonly listeners: ((appends: readonly Appended[]) => void)[] = [];

  constructor(
    private readonly database: Database,
    private readonly aggregates: Aggregates,
  ) {}

  /**
   * Resolves after the commit, with the position of the last event; or with `null` if a stream has moved on or
   * the key is taken. If it rejects, the append may or may not have been stored.
   */
  async append(append: Append): Promise<number | null> {
    return this.batcher.add(encodeAppend(append, this.aggregates));
  }

  /** Stores a row and an append together, or neither: `null` if no row was written, or a stream has moved on. */
  async appendWith({ sql, parameters }: RowWrite, append: Append): Promise<number | null> {
    const encoded = encodeAppend(append, this.aggregates);
    try {
      const [position = null] = await this.commit(
        `WITH written AS (${sql}) SELECT append_or_fail($${parameters.length + 1}) AS position FROM written`,
        [...parameters, JSON.stringify(encoded)],
        [encoded],
      );
      return position;
    } catch (error) {
      if ((error as { code?: string }).code === DOES_NOT_FOLLOW) return null;
      throw error;
    }
  }

  /** Hears of this node's batches only. */
  onCommit(listener: (appends: readonly Appended[]) => void): void {
    this.listeners.push(listener);
  }

  private send(appends: EncodedAppend[]): Promise<(number | null)[]> {
    return this.commit('SELECT append_events($1) AS position', [JSON.stringify(appends)], appends);
  }

  private async commit(
    sql: string,
    parameters: unknown[],
    appends: EncodedAppend[],
  ): Promise<(number | null)[]> {
    const rows = await this.database.query<{ position: number | null }[]>(sql, parameters);
    const appended = appends.map((append, index) => ({ last: rows[index]?.position ?? null, append }));
    for (const listener of this.listeners) listener(appended);
    return appended.map(({ last }) => last);
  }
}
