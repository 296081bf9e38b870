import { Injectable } from '@nestjs/common';
import { Aggregates } from '../aggregates.js';
import { AppendHealth, type Statement } from './append-health.js';
import { Batcher } from '../batcher.js';
import { EMPTY_HEAD, type Head } from './chain.js';
import { encodeAppend, encodeBatch, type EncodedAppend } from './encode-append.js';
import type { Append, AsStored } from '../core/events.js';

/** Bounds how long one node holds the log's lock. */
const MAX_BATCH = 500;

/** The SQLSTATEs that `append_batch` and `require_rows` raise. */
const DOES_NOT_FOLLOW = 'FF001';
const LOST = 'FF002';

/** A prepared statement fails once its result changes type, which the cast keeps a later migration from doing. */
const APPEND = 'SELECT append_batch($1, $2, $3, $4, $5, false)::json AS outcome';

/** Once it is prepared, only this goes over the wire, where the fault tests know an append by it. */
const APPEND_NAME = 'append_batch';

/** A data-modifying statement that returns what it wrote. */
export interface InlineRow {
  readonly sql: string;
  readonly parameters: readonly unknown[];
  /** How many rows it must write. One, unless it says. */
  readonly count?: number | 'any';
}

export interface Commit {
  /** Refused ones too. */
  readonly appends: number;
  readonly events: readonly (AsStored & Head)[];
}

interface Outcome {
  /** The position of the head that the batch found. */
  readonly after: number;
  /** Indexes in the batch. */
  readonly refused: readonly number[];
  /** Of the events that were stored, one after another, in hex. */
  readonly hashes: string;
}

/** Whoever follows the log for this node. */
interface Follower {
  head(): Head | undefined;
  /** The log has lost something that this node had seen. */
  startAgain(): Promise<void>;
}

/** An append rested on an event that the log has lost, and was not stored. */
export class LostPremise extends Error {
  readonly code = 'unavailable';

  constructor(readonly stream?: string) {
    super('The database has gone back to an earlier state. Try again in a moment.');
  }
}

type Result = number | null | LostPremise;

@Injectable()
export class LogWriter {
  /** The time that new events bear, in epoch milliseconds. The shared clock sets it, and the demo sets it back. */
  now = (): number => Date.now();
  /** Each append first requires that the log still has this one's head. */
  follower?: Follower;
  private readonly batcher = new Batcher((batch: EncodedAppend[]) => this.sendUncontested(batch), MAX_BATCH);
  private readonly listeners: ((commit: Commit) => void)[] = [];

  constructor(
    private readonly aggregates: Aggregates,
    private readonly health: AppendHealth,
  ) {}

  /**
   * Resolves after the commit, with the position of the last event; or with `null` if a stream has moved on or
   * the key is taken. If it rejects, the append may or may not have been stored.
   */
  async append(append: Append): Promise<number | null> {
    const encoded = encodeAppend(append, this.aggregates);
    for (;;) {
      const result = await this.batcher.add(encoded);
      if (result instanceof LostPremise) throw result;
      if (result !== 'again') return result;
    }
  }

  /** Stores rows and an append together, or nothing: `null` if a row was not written, or a stream has moved on. */
  async appendWith(rows: readonly InlineRow[], append: Append): Promise<number | null> {
    const batch = [encodeAppend(append, this.aggregates)];
    const parameters = rows.flatMap((row) => row.parameters);
    // Appends with rows are not batched, and so could take every reserved connection.
    const commit = (): Promise<(number | null)[]> =>
      this.commit((statement) => this.health.sendInTurn(statement), appendWithSql(rows), parameters, batch);
    try {
      const [position = null] = await commit().catch((error: unknown) => {
        if (error instanceof LostPremise && !error.stream) return commit();
        throw error;
      });
      return position;
    } catch (error) {
      if ((error as { code?: string }).code === DOES_NOT_FOLLOW) return null;
      throw error;
    }
  }

  /** Hears of this node's batches only. */
  onCommit(listener: (commit: Commit) => void): void {
    this.listeners.push(listener);
  }

  /** Of those with one claim, the first is sent. The others are refused if it is stored, and otherwise queue again. */
  private async sendUncontested(batch: EncodedAppend[]): Promise<(Result | 'again')[]> {
    const sent: EncodedAppend[] = [];
    const holders = new Map<string, number>();
    const places = batch.map((append) => {
      const rival = append.claims.find((claim) => holders.has(claim));
      if (rival !== undefined) return Number(holders.get(rival));
      for (const claim of append.claims) holders.set(claim, sent.length);
      return sent.push(append) - 1;
    });

    const results = await this.send(sent);
    return places.map((place, index) => {
      const result = results[place] ?? null;
      if (sent[place] === batch[index]) return result;
      return typeof result === 'number' ? null : 'again';
    });
  }

  /** After a loss it is sent again, without the appends that rested on what was lost. */
  private async send(batch: EncodedAppend[]): Promise<Result[]> {
    if (batch.length === 0) return [];
    try {
      return await this.commit(
        (statement) => this.health.sendUrgently(statement, APPEND_NAME),
        APPEND,
        [],
        batch,
      );
    } catch (error) {
      if (!(error instanceof LostPremise)) throw error;
      const stands = ({ requiredEvents }: EncodedAppend): boolean =>
        requiredEvents.every(({ stream }) => stream !== error.stream);
      const results = await this.send(batch.filter(stands));
      return batch.map((append) => (stands(append) ? (results.shift() ?? null) : error));
    }
  }

  private async commit(
    send: (statement: Statement) => Promise<[{ outcome: Outcome }]>,
    sql: string,
    own: unknown[],
    batch: EncodedAppend[],
  ): Promise<(number | null)[]> {
    const { position, hash } = this.follower?.head() ?? EMPTY_HEAD;
    const parameters = [...own, ...encodeBatch(batch), position, hash];

    const [{ outcome }] = await send({ sql, parameters }).catch(async (error: unknown) => {
      const { code, detail } = error as { code?: string; detail?: string };
      if (code !== LOST) throw error;
      await this.follower?.startAgain();
      throw new LostPremise(detail);
    });
    const { events, positions } = place(batch, outcome);
    for (const listener of this.listeners) listener({ appends: batch.length, events });
    return positions;
  }
}

/** The events as the log has them now, and where each append ends. */
function place(
  batch: readonly EncodedAppend[],
  { after, refused, hashes }: Outcome,
): { events: Commit['events']; positions: (number | null)[] } {
  const events: (AsStored & Head)[] = [];
  const positions = batch.map((append, index) => {
    if (refused.includes(index)) return null;
    for (const { event } of append.events) {
      const { stream, version, type, schemaVersion, data, at } = event;
      const hash = hashes.slice(64 * events.length, 64 * (events.length + 1));
      events.push({
        position: after + events.length + 1,
        hash,
        stream,
        version,
        type,
        schemaVersion,
        data,
        at,
      });
    }
    return after + events.length;
  });
  return { events, positions };
}

/** Every write is counted, and so done before the log's lock is taken, which rules out a deadlock. */
function appendWithSql(rows: readonly InlineRow[]): string {
  let taken = 0;
  const writes = rows.map(({ sql, parameters }, index) => {
    const renumbered = sql.replace(/\$(\d+)/g, (_, number: string) => `$${taken + Number(number)}`);
    taken += parameters.length;
    return `write_${index} AS (${renumbered})`;
  });
  const counts = rows.map(
    ({ count = 1 }, index) =>
      `(SELECT count(*) FROM write_${index}) ${count === 'any' ? '>= 0' : `= ${count}`}`,
  );
  return `
    WITH ${writes.join()}
    SELECT append_batch(${[1, 2, 3, 4, 5].map((number) => `$${taken + number}`).join()}, true) AS outcome
      FROM require_rows(${counts.join(' AND ')})`;
}
