import { type EntityManager, MigrationExecutor } from 'typeorm';

/** Advisory lock keys are ("four" in ASCII, n). The event log's is n = 1. */
const MIGRATION_LOCK = [0x666f7572, 0];

/**
 * Runs the next migration, and resolves with whether more are waiting. One transaction for all of them would gather locks,
 * and deadlock with the nodes that are serving. Nobody serves an empty database, so that gets all at once.
 */
export async function migrateOneStep(transaction: EntityManager): Promise<boolean> {
  await transaction.query('SET LOCAL statement_timeout = 0');
  // TypeORM takes no lock, so two nodes starting together would both run each migration.
  await transaction.query('SELECT pg_advisory_xact_lock($1, $2)', MIGRATION_LOCK);
  const executor = new MigrationExecutor(transaction.dataSource, transaction.queryRunner);

  const [next, ...rest] = await executor.getPendingMigrations();
  const isEmpty = rest.length + 1 === transaction.dataSource.migrations.length;
  if (isEmpty) await executor.executePendingMigrations();
  else if (next) await executor.executeMigration(next);
  return !isEmpty && rest.length > 0;
}
