import type { Engine } from './engine.js';

export function serverEngine(url: string, poolSize: number): Engine {
  const { host, pathname } = new URL(url);
  return {
    place: `at ${host}${pathname}`,
    // No `query_timeout`: pg would hand the connection back to the pool with its transaction still open.
    pool: {
      connectionString: url,
      max: poolSize,
      connectionTimeoutMillis: 5000,
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      application_name: 'fourfold',
    },
    // They free the locks of a frozen node. Set per transaction, as PgBouncer passes on no session settings.
    transactionLimits: `
      SET LOCAL idle_in_transaction_session_timeout = '10s';
      SET LOCAL statement_timeout = '30s'`,
  };
}
