import { expect } from '@jest/globals';
import { atEnd } from './cleanup.js';
import { runSql } from './databases.js';
import { eventually } from './eventually.js';
import { findPostgres, startReplica } from './local-postgres.js';
import { startProxy } from './proxy.js';

/** An asynchronous replica of a cluster from `startOwnPostgres`, which can be left behind and promoted. */
export async function startStandby(primary) {
  const wire = await startProxy(primary.url);
  const replica = await startReplica(findPostgres(), wire);

  return {
    ...replica,
    stop: atEnd(replica.stop),
    /** It gets all that has been acknowledged so far, and then nothing more. */
    async fallBehind() {
      const [{ lsn }] = await runSql(primary.url, 'SELECT pg_current_wal_flush_lsn() AS lsn');
      await eventually(async () =>
        expect(await runSql(replica.url, 'SELECT pg_last_wal_replay_lsn() >= $1 AS "hasAll"', [lsn])).toEqual(
          [{ hasAll: true }],
        ),
      );
      wire.goDown();
    },
    promote: () => runSql(replica.url, 'SELECT pg_promote()'),
  };
}
