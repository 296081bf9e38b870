import type { PoolConfig } from 'pg';

/** What differs between a Postgres server and the embedded one. */
export interface Engine {
  /** Completes "Cannot use the database ...". */
  readonly place: string;
  readonly pool: PoolConfig;
  /** Run first in each transaction. */
  readonly transactionLimits?: string;
  stop?(): Promise<void>;
}
