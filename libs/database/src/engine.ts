import type { ClientBase, Connection, Pool, PoolConfig } from 'pg';
import type { DataSource } from 'typeorm';

/** What differs between a Postgres server and the embedded one. */
export interface Engine {
  /** Completes "Cannot use the database ...". */
  readonly place: string;
  /** What to do about damage. */
  readonly remedy: string;
  /** Whether other nodes may be using it. */
  readonly isShared: boolean;
  readonly pool: PoolConfig;
  /** Connections beside the pool's, which no read can take. */
  readonly reserved: number;
  /** Run first in each transaction. */
  readonly transactionLimits?: string;
  /** The folder of its files, if they are ours to read. */
  readonly cluster?: string;
  /** Called once the migrations are done. */
  beginServing(dataSource: DataSource, reserved: DataSource): void;
  stop(): Promise<void> | void;
}

export function poolOf({ driver }: DataSource): Pool {
  return (driver as unknown as { master: Pool }).master;
}

/** A pool gives `onConnect` a whole client, though its types do not say so. */
export function connectionOf(client: ClientBase): Connection {
  return (client as unknown as { connection: Connection }).connection;
}
