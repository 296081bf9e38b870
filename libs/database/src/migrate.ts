import { type EntityManager, MigrationExecutor } from 'typeorm';

/** Advisory lock keys are ("four" in ASCII, n). The event log's is n = 1. */
const MIGRATION_LOCK = [0x666f7572, 0];

/** TypeORM takes no lock, so two nodes starting together would both run each migration. */
export async function migrate(transaction: EntityManager): Promise<void> {
  await transaction.query('SET LOCAL statement_timeout = 0');
  await transaction.query('SELECT pg_advisory_xact_lock($1, $2)', MIGRATION_LOCK);
  await new MigrationExecutor(transaction.dataSource, transaction.queryRunner).executePendingMigrations();
}
