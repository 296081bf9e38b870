import { Logger } from '@nestjs/common';
import type { DataSource } from 'typeorm';

const CHECK_EVERY_MS = 15_000;
const TIDY_AFTER_WAL_BYTES = 32 * 1024 * 1024;

/**
 * PGlite has no checkpointer and no autovacuum. Left alone, its WAL, its dead rows and its time to recover
 * from a crash would grow for as long as it runs. Returns the function that stops this.
 */
export function startHousekeeping(dataSource: DataSource): () => void {
  const timer = setInterval(() => {
    tidyIfDue(dataSource).catch((error: unknown) => new Logger('Housekeeping').error(String(error)));
  }, CHECK_EVERY_MS);
  return () => clearInterval(timer);
}

export async function tidyIfDue(dataSource: DataSource): Promise<void> {
  const [{ due }] = await dataSource.query<[{ due: boolean }]>(
    'SELECT pg_current_wal_lsn() - redo_lsn > $1 AS due FROM pg_control_checkpoint()',
    [TIDY_AFTER_WAL_BYTES],
  );
  if (!due) return;

  await dataSource.query('VACUUM (ANALYZE)');
  await dataSource.query('CHECKPOINT');
}
