import { Logger } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DataSource, type EntityManager, type Migration, MigrationExecutor } from 'typeorm';

/** Advisory lock keys are ("four" in ASCII, n). The event log's is n = 1. */
const MIGRATION_LOCK = [0x666f7572, 0];

const LOCK_NOT_AVAILABLE = '55P03';

const PAUSE_MS = 2000;

export interface MigrateOptions {
  /** The schemas are only some of the database's, so a migration that they lack is no sign of a newer release. */
  readonly isPartial?: boolean;
}

type InTransaction = (work: (transaction: EntityManager) => Promise<boolean>) => Promise<boolean>;

/**
 * Each migration commits by itself. One transaction for all of them would gather locks, and deadlock with a dashboard that
 * reads the SQL views. A migration that finds its table in use, as by a backup, is tried again for as long as that lasts.
 */
export async function migrate(inTransaction: InTransaction, options: MigrateOptions): Promise<void> {
  for (let hasMore = true; hasMore;) {
    try {
      hasMore = await inTransaction((transaction) => runNextMigration(transaction, options));
    } catch (error) {
      if ((error as { code?: string }).code !== LOCK_NOT_AVAILABLE) throw error;
      new Logger('Migrations').warn(
        'A migration is waiting for a table that is in use, perhaps by a backup.',
      );
      await sleep(PAUSE_MS);
    }
  }
}

export async function isOutdated(dataSource: DataSource): Promise<boolean> {
  const { length } = await new MigrationExecutor(dataSource).getPendingMigrations();
  return length > 0 && length < dataSource.migrations.length;
}

/** Resolves with whether more are waiting. */
async function runNextMigration(transaction: EntityManager, { isPartial }: MigrateOptions): Promise<boolean> {
  await transaction.query('SET LOCAL statement_timeout = 0');
  // TypeORM takes no lock, so two nodes starting together would both run each migration.
  await transaction.query('SELECT pg_advisory_xact_lock($1, $2)', MIGRATION_LOCK);
  // While it waits for a table, so does every later query of it.
  await transaction.query(`SET LOCAL lock_timeout = '500ms'`);
  const executor = new MigrationExecutor(transaction.dataSource, transaction.queryRunner);

  const executed = await executor.getExecutedMigrations();
  if (!isPartial) refuseNewerRelease(executed, transaction);
  // Nobody reads an empty database, and a step at a time would add half a second to a first start.
  if (executed.length === 0) {
    await executor.executePendingMigrations();
    return false;
  }

  const [next, ...rest] = await executor.getPendingMigrations();
  if (next) await executor.executeMigration(next);
  return rest.length > 0;
}

function refuseNewerRelease(executed: readonly Migration[], { dataSource }: EntityManager): void {
  const known = dataSource.migrations.map((migration) => migration.name ?? migration.constructor.name);
  const unknown = executed.find(({ name }) => !known.includes(name));
  if (unknown)
    throw new Error(
      `a newer release has migrated it (${unknown.name}), so run that release, or restore a backup from before the upgrade`,
    );
}
