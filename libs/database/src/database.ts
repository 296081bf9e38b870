import pg from 'pg';
import { DataSource, type EntityManager, type MigrationInterface } from 'typeorm';
import { type DamageWatch, describeDamage, isDamage, watchForDamage } from './damage.js';
import { tableHasBlankPage } from './embedded/blank-pages.js';
import { startEmbeddedEngine } from './embedded/embedded-engine.js';
import { requireVitalTables } from './embedded/vital-tables.js';
import { type Engine, poolOf } from './engine.js';
import { CannotOpenDatabase } from './errors.js';
import { isOutdated, migrate, type MigrateOptions } from './migrate.js';
import { readServerFacts, requireSuitable } from './requirements.js';
import { serverEngine, type ServerLocation } from './server-engine.js';

export type DatabaseLocation = ServerLocation | { directory: string };

/** What a feature keeps in the database. */
export interface Schema {
  readonly entities?: readonly (new () => object)[];
  readonly migrations: readonly (new () => MigrationInterface)[];
  /** Those that a start fills, and that are never empty afterwards. */
  readonly vitalTables?: readonly string[];
}

interface OpenOptions extends MigrateOptions {
  /** Runs on a database that an earlier release has left, while it is still as that left it. */
  readonly beforeMigrating?: (database: Database) => Promise<void>;
}

export class Database {
  private constructor(
    readonly dataSource: DataSource,
    private readonly reserved: DataSource,
    private readonly engine: Engine,
    readonly damage: DamageWatch,
  ) {}

  /** Connects and migrates. Throws `CannotOpenDatabase`. */
  static async open(
    location: DatabaseLocation,
    schemas: readonly Schema[],
    options: OpenOptions = {},
  ): Promise<Database> {
    const engine = 'url' in location ? serverEngine(location) : await startEmbeddedEngine(location.directory);
    const { pool, damage } = watchForDamage(engine.pool);
    const shared = dataSourceFor(pool, schemas);
    const reserved = engine.reserved > 0 ? dataSourceFor({ ...pool, max: engine.reserved }, []) : shared;
    const database = new Database(shared, reserved, engine, damage);

    try {
      for (const dataSource of new Set([shared, reserved])) await dataSource.initialize();
      requireSuitable(await readServerFacts(shared));
      if (!engine.isShared)
        await requireVitalTables(shared, [
          'migrations',
          ...schemas.flatMap(({ vitalTables = [] }) => vitalTables),
        ]);
      if (options.beforeMigrating && (await isOutdated(shared))) await options.beforeMigrating(database);
      await migrate((step) => database.transaction(step), options);
    } catch (cause) {
      await database.close();
      // An error with a cause of its own is from `beforeMigrating`, and has its own remedy.
      const sentence =
        isDamage(cause) && !(cause as Error).cause
          ? database.describeDamage(cause)
          : `Cannot use the database ${engine.place}: ${reasonOf(cause)}.`;
      throw new CannotOpenDatabase(sentence, { cause });
    }
    engine.beginServing(shared, reserved);
    return database;
  }

  /** Whether other nodes may be using it. */
  get isShared(): boolean {
    return this.engine.isShared;
  }

  /** What to do about damage. It names no place, so any caller may be told. */
  get remedy(): string {
    return this.engine.remedy;
  }

  /** What is damaged and where, and the remedy, for an error that `isDamage`. */
  describeDamage(error: unknown): string {
    return describeDamage(this.engine, error as Error);
  }

  /** Whether the embedded database has a page of zeros in a table. Alone that is no damage: a crash can leave one, unused. */
  async hasBlankPage(table: string): Promise<boolean> {
    const { cluster } = this.engine;
    return cluster !== undefined && tableHasBlankPage(this.dataSource, cluster, table);
  }

  query<Rows = unknown>(sql: string, parameters?: unknown[]): Promise<Rows> {
    return this.dataSource.query<Rows>(sql, parameters);
  }

  /**
   * On a connection that slow reads cannot take, where the engine has one to spare. Every move waits for it, so it goes
   * straight to `pg`.
   */
  async urgentQuery<Rows = unknown>(sql: string, parameters?: unknown[]): Promise<Rows> {
    const client = await poolOf(this.reserved).connect();
    try {
      return (await client.query(sql, parameters)).rows as Rows;
    } finally {
      client.release();
    }
  }

  /** `work` must use the manager that it is given: the pool may have no second connection. */
  transaction<Result>(
    work: (manager: EntityManager) => Promise<Result>,
    isolation?: 'REPEATABLE READ',
  ): Promise<Result> {
    const limited = async (manager: EntityManager): Promise<Result> => {
      if (this.engine.transactionLimits) await manager.query(this.engine.transactionLimits);
      return work(manager);
    };
    return isolation ? this.dataSource.transaction(isolation, limited) : this.dataSource.transaction(limited);
  }

  async close(): Promise<void> {
    for (const dataSource of [this.dataSource, this.reserved])
      if (dataSource.isInitialized) await dataSource.destroy();
    await this.engine.stop();
  }
}

function dataSourceFor(pool: pg.PoolConfig, schemas: readonly Schema[]): DataSource {
  // Positions and counts are bigints, which pg reads as strings. None comes near 2^53.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);

  // The pool does not listen to a client that it has handed out, and an error would end the process. The next query fails with it.
  const onConnect: pg.PoolConfig['onConnect'] = (client) => {
    client.on('error', () => undefined);
    return pool.onConnect?.(client);
  };

  return new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { ...pool, types, onConnect },
    entities: schemas.flatMap(({ entities = [] }) => entities),
    migrations: schemas.flatMap(({ migrations }) => migrations),
    installExtensions: false,
    // The default prints a failed migration on standard output, whatever `logging` says.
    logger: 'debug',
  });
}

function reasonOf(error: unknown): string {
  const { message = '', errors = [] } = error as Partial<AggregateError>;
  if (message.includes('client password must be')) return 'it asks for a password, and the URL has none';
  if (message.includes('does not support SSL'))
    return 'it has no TLS, and unlike psql, Fourfold does not then do without: leave sslmode out of the URL';
  if (/certificate|altnames/i.test(message))
    return `${message.replace(/\.$/, '')}. Unlike psql, Fourfold checks the certificate in every sslmode that uses TLS: end the URL in ?sslmode=verify-full&sslrootcert=/path/to/ca.crt, which pg_dump takes too`;
  // A host name with several addresses fails once for each, in an error with no message of its own.
  return message || errors.map(reasonOf).join(', ');
}
