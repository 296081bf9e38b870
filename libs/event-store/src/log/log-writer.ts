import { Injectable } from '@nestjs/common';
import type { Premise } from '#principal';
import { Aggregates } from '../aggregates/aggregates.js';
import { AppendHealth, type Statement } from './append-health.js';
import { Batcher } from './batcher.js';
import { EMPTY_HEAD, type Head } from './chain.js';
import { encodeAppend, type EncodedAppend } from './encode-append.js';
import type { Append } from './events.js';

/** Bounds how long one node holds the log's lock. */
const MAX_BATCH = 500;

/** The SQLSTATEs that `append_or_fail` or `require_rows`, and `require_events` raise. */
const DOES_NOT_FOLLOW = 'FF001';
const LOST = 'FF002';

const APPEND = 'SELECT append_events($1) AS position FROM require_events($2, $3, $4)';

/** A data-modifying statement that returns what it wrote. */
export interface RowWrite {
  readonly sql: string;
  readonly parameters: readonly unknown[];
  /** How many rows it must write. One, unless it says. */
  readonly count?: number | 'any';
}

export interface Appended {
  /** The position of its last event, or `null` if it was refused. */
  readonly last: number | null;
  readonly append: EncodedAppend;
}

/** Whoever follows the log for this node. */
interface Follower {
  head(): Head | undefined;
  /** The log has lost something that this node had seen. */
  startAgain(): Promise<void>;
}

interface Pending {
  readonly append: EncodedAppend;
  readonly restsOn: readonly Premise[];
}

/** An append rested on an event that the log has lost, and was not stored. */
export class LostPremise extends Error {
  readonly code = 'unavailable';

  constructor(readonly stream?: string) {
    super('The database has gone back to an earlier state. Try again in a moment.');
  }
}

@Injectable()
export class LogWriter {
  /** The time that new events bear, in epoch milliseconds. The shared clock sets it, and the demo sets it back. */
  now = (): number => Date.now();
  /** Each append first requires that the log still has this one's head. */
  follower?: Follower;
  private readonly batcher = new Batcher((batch: Pending[]) => this.send(batch), MAX_BATCH);
  private readonly listeners: ((appends: readonly Appended[]) => void)[] = [];

  constructor(
    private readonly aggregates: Aggregates,
    private readonly health: AppendHealth,
  ) {}

  /**
   * Resolves after the commit, with the position of the last event; or with `null` if a stream has moved on or
   * the key is taken. If it rejects, the append may or may not have been stored.
   */
  async append(append: Append): Promise<number | null> {
    const result = await this.batcher.add(this.pending(append));
    if (result instanceof LostPremise) throw result;
    return result;
  }

  /** Stores rows and an append together, or nothing: `null` if a row was not written, or a stream has moved on. */
  async appendWith(rows: readonly RowWrite[], append: Append): Promise<number | null> {
    const pending = this.pending(append);
    const parameters = [...rows.flatMap((row) => row.parameters), JSON.stringify(pending.append)];
    // Appends with rows are not batched, and so could take every reserved connection.
    const commit = (): Promise<(number | null)[]> =>
      this.commit((statement) => this.health.sendInTurn(statement), appendWithSql(rows), parameters, [
        pending,
      ]);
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
  onCommit(listener: (appends: readonly Appended[]) => void): void {
    this.listeners.push(listener);
  }

  private pending(append: Append): Pending {
    return { append: encodeAppend(append, this.aggregates), restsOn: append.restsOn ?? [] };
  }

  /** After a loss it is sent again, without the appends that rested on what was lost. */
  private async send(batch: Pending[]): Promise<(number | null | LostPremise)[]> {
    if (batch.length === 0) return [];
    try {
      return await this.commit(
        (statement) => this.health.sendUrgently(statement),
        APPEND,
        [JSON.stringify(batch.map(({ append }) => append))],
        batch,
      );
    } catch (error) {
      if (!(error instanceof LostPremise)) throw error;
      const stands = ({ restsOn }: Pending): boolean =>
        restsOn.every(({ stream }) => stream !== error.stream);
      const results = await this.send(batch.filter(stands));
      return batch.map((pending) => (stands(pending) ? (results.shift() ?? null) : error));
    }
  }

  private async commit(
    send: (statement: Statement) => Promise<{ position: number | null }[]>,
    sql: string,
    own: unknown[],
    batch: Pending[],
  ): Promise<(number | null)[]> {
    const { position, hash } = this.follower?.head() ?? EMPTY_HEAD;
    const parameters = [...own, position, hash, JSON.stringify(batch.flatMap(({ restsOn }) => restsOn))];

    const rows = await send({ sql, parameters }).catch(async (error: unknown) => {
      const { code, detail } = error as { code?: string; detail?: string };
      if (code !== LOST) throw error;
      await this.follower?.startAgain();
      throw new LostPremise(detail);
    });
    const appended = batch.map(({ append }, index) => ({ last: rows[index]?.position ?? null, append }));
    for (const listener of this.listeners) listener(appended);
    return appended.map(({ last }) => last);
  }
}

/** Every write is counted, and so done before the log's lock is taken, which rules out a deadlock. */
function appendWithSql(rows: readonly RowWrite[]): string {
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
    SELECT append_or_fail($${taken + 1}) AS position
      FROM require_rows(${counts.join(' AND ')}), require_events($${taken + 2}, $${taken + 3}, $${taken + 4})`;
}
