import { Logger } from '@nestjs/common';
import type { DataSource } from 'typeorm';

const CHECK_EVERY_MS = 15_000;
const TIDY_AFTER_WAL_BYTES = 32 * 1024 * 1024;

// Autovacuum's own thresholds. Age counts transactions, whose numbers would wrap around in the end.
const UNTIDY = `
  SELECT relid::regclass::text AS name,
         n_dead_tup > 50 + 0.2 * reltuples OR n_ins_since_vacuum > 1000 + 0.2 * reltuples OR age(relfrozenxid) > 200000000 AS vacuum,
         n_mod_since_analyze > 50 + 0.1 * reltuples AND relkind = 'r' AS analyse
    FROM pg_stat_all_tables JOIN pg_class ON oid = relid`;

/** A fifth of the usual sample, which takes seconds to draw from a large table. */
const SMALL_SAMPLE = 'SET LOCAL default_statistics_target = 20';

/**
 * PGlite has no checkpointer and no autovacuum. Left alone, its WAL, its dead rows and its time to recover
 * from a crash would grow for as long as it runs. Returns the function that stops this.
 */
export function startHousekeeping(dataSource: DataSource): () => void {
  let isStopped = false;
  const timer = setTimeout(() => void round(), CHECK_EVERY_MS);
  async function round(): Promise<void> {
    await tidyIfDue(dataSource).catch((error: unknown) => {
      if (!isStopped) new Logger('Housekeeping').error(String(error));
    });
    if (!isStopped) timer.refresh();
  }
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}

export async function tidyIfDue(dataSource: DataSource): Promise<void> {
  const [{ due }] = await dataSource.query<[{ due: boolean }]>(
    'SELECT pg_current_wal_lsn() - redo_lsn > $1 AS due FROM pg_control_checkpoint()',
    [TIDY_AFTER_WAL_BYTES],
  );
  if (!due) return;

  // A statement for each table, so that moves get a turn in between.
  for (const { name, vacuum, analyse } of await dataSource.query<
    { name: string; vacuum: boolean; analyse: boolean }[]
  >(UNTIDY)) {
    if (vacuum) await dataSource.query(`VACUUM ${name}`);
    if (analyse) await dataSource.query(`${SMALL_SAMPLE}; ANALYZE ${name}`);
  }
  await dataSource.query('CHECKPOINT');
}
