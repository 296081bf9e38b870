import { Logger } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { type EntityManager, MigrationExecutor } from 'typeorm';

/** Advisory lock keys are ("four" in ASCII, n). The event log's is n = 1. */
const MIGRATION_LOCK = [0x666f7572, 0];

const LOCK_NOT_AVAILABLE = '55P03';

const PAUSE_MS = 2000;

type InTransaction = (work: (transaction: EntityManager) => Promise<boolean>) => Promise<boolean>;

/** A migration that finds its table in use, as by a backup, is tried again for as long as that lasts. */
export async function migrate(inTransaction: InTransaction): Promise<void> {
  for (let hasMore = true; hasMore;) {
    try {
      hasMore = await inTransaction(migrateOneStep);
    } catch (error) {
      if ((error as { code?: string }).code !== LOCK_NOT_AVAILABLE) throw error;
      new Logger('Migrations').warn(
        'A migration is waiting for a table that is in use, perhaps by a backup.',
      );
      await sleep(PAUSE_MS);
    }
  }
}

/**
 * Runs the next migration, and resolves with whether more are waiting. One transaction for all of them would gather locks,
 * and deadlock with the nodes that are serving. Nobody serves an empty database, so that gets all at once.
 */
async function migrateOneStep(transaction: EntityManager): Promise<boolean> {
  await transaction.query('SET LOCAL statement_timeout = 0');
  // TypeORM takes no lock, so two nodes starting together would both run each migration.
  await transaction.query('SELECT pg_advisory_xact_lock($1, $2)', MIGRATION_LOCK);
  // While it waits for a table, so does every later query of it.
  await transaction.query(`SET LOCAL lock_timeout = '500ms'`);
  const executor = new MigrationExecutor(transaction.dataSource, transaction.queryRunner);

  const [next, ...rest] = await executor.getPendingMigrations();
  const isEmpty = rest.length + 1 === transaction.dataSource.migrations.length;
  if (isEmpty) await executor.executePendingMigrations();
  else if (next) await executor.executeMigration(next);
  return !isEmpty && rest.length > 0;
}
