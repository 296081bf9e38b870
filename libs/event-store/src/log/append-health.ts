import { Injectable } from '@nestjs/common';
import { Database, isUnavailable } from '#database';

/** An append that takes longer is stuck, as behind a lock or a synchronous replica that has gone. */
const STUCK_MS = 3000;

interface Statement {
  readonly sql: string;
  readonly parameters: unknown[];
}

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

  async watch<Rows>(statement: Statement, appending: Promise<Rows>): Promise<Rows> {
    const attempt = { since: performance.now() };
    this.inFlight.add(attempt);
    try {
      const rows = await appending;
      this.refused = undefined;
      return rows;
    } catch (error) {
      if (isUnavailable(error)) this.refused = statement;
      throw error;
    } finally {
      this.inFlight.delete(attempt);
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
