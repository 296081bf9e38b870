import type { PoolConfig } from 'pg';
import type { DataSource } from 'typeorm';

/** What differs between a Postgres server and the embedded one. */
export interface Engine {
  /** Completes "Cannot use the database ...". */
  readonly place: string;
  /** Whether other nodes may be using it. */
  readonly isShared: boolean;
  readonly pool: PoolConfig;
  /** Run first in each transaction. */
  readonly transactionLimits?: string;
  /** Called once the migrations are done. */
  beginServing(dataSource: DataSource): void;
  stop(): Promise<void> | void;
}
