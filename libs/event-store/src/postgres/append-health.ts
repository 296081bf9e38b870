import { Injectable } from '@nestjs/common';
import { Database, isUnavailable } from '#database';
import type { BatchResult, Statement } from './append-sql.js';

/** An append that takes longer is stuck, as behind a lock or a synchronous replica that has gone. */
const STUCK_MS = 3000;

const DISK_FULL = '53100';

type Rows = [{ result: BatchResult }];

class Rehearsed extends Error {}

/** Knows whether the log takes this node's appends. A full disk refuses them, and still allows reads and small updates. */
@Injectable()
export class AppendHealth {
  private readonly inFlight = new Set<{ since: number }>();
  private refused?: Statement;
  private rehearsal?: Promise<void>;

  constructor(private readonly database: Database) {}

  get isRefusing(): boolean {
    // The embedded database has no lock to wait for, only its turn.
    const [oldest] = this.database.isShared ? this.inFlight : [];
    return (
      this.refused !== undefined || (oldest !== undefined && performance.now() - oldest.since > STUCK_MS)
    );
  }

  /** On the connection that is kept for appends, where any long wait or failure is the log's. */
  async sendUrgently(statement: Statement): Promise<BatchResult> {
    const attempt = { since: performance.now() };
    this.inFlight.add(attempt);
    try {
      const [{ result }] = await this.database.urgentQuery<Rows>(statement.sql, statement.parameters);
      this.refused = undefined;
      return result;
    } catch (error) {
      if (isUnavailable(error)) this.refused = statement;
      throw error;
    } finally {
      this.inFlight.delete(attempt);
    }
  }

  /** On any connection, since many at once would take all the reserved ones. It may wait behind slow reads, so only a lack of room says anything of the log. */
  async sendInTurn(statement: Statement): Promise<BatchResult> {
    try {
      return (await this.database.query<Rows>(statement.sql, statement.parameters))[0].result;
    } catch (error) {
      if ((error as { code?: string }).code === DISK_FULL) this.refused = statement;
      throw error;
    }
  }

  /** No command may come to show that the trouble is over. So the append that failed is tried again, and rolled back. */
  rehearse(): Promise<void> | undefined {
    const { refused } = this;
    if (!refused) return undefined;

    this.rehearsal ??= this.database
      .transaction(async (transaction) => {
        await transaction.query(refused.sql, refused.parameters);
        throw new Rehearsed();
      })
      .catch((error: unknown) => {
        if (!isUnavailable(error) && this.refused === refused) this.refused = undefined;
        this.rehearsal = undefined;
      });
    return this.rehearsal;
  }
}
