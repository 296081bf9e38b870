import pg from 'pg';
import { DataSource, type EntityManager, type MigrationInterface } from 'typeorm';
import { startEmbeddedEngine } from './embedded/embedded-engine.js';
import type { Engine } from './engine.js';
import { CannotOpenDatabase } from './errors.js';
import { migrate } from './migrate.js';
import { readServerFacts, requireSuitable } from './requirements.js';
import { serverEngine, type ServerLocation } from './server-engine.js';

export type DatabaseLocation = ServerLocation | { directory: string };

/** What a feature keeps in the database. */
export interface Schema {
  readonly entities?: readonly (new () => object)[];
  readonly migrations: readonly (new () => MigrationInterface)[];
}

export class Database {
  private constructor(
    readonly dataSource: DataSource,
    private readonly engine: Engine,
  ) {}

  /** Connects and migrates. Throws `CannotOpenDatabase`. */
  static async open(location: DatabaseLocation, schemas: readonly Schema[]): Promise<Database> {
    const engine = 'url' in location ? serverEngine(location) : await startEmbeddedEngine(location.directory);
    const database = new Database(dataSourceFor(engine, schemas), engine);

    try {
      await database.dataSource.initialize();
      requireSuitable(await readServerFacts(database.dataSource));
      await database.transaction(migrate);
    } catch (cause) {
      await database.close();
      throw new CannotOpenDatabase(`Cannot use the database ${engine.place}: ${reasonOf(cause)}.`, { cause });
    }
    engine.beginServing(database.dataSource);
    return database;
  }

  /** Whether other nodes may be using it. */
  get isShared(): boolean {
    return this.engine.isShared;
  }

  query<Rows = unknown>(sql: string, parameters?: unknown[]): Promise<Rows> {
    return this.dataSource.query<Rows>(sql, parameters);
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
    if (this.dataSource.isInitialized) await this.dataSource.destroy();
    await this.engine.stop();
  }
}

function dataSourceFor(engine: Engine, schemas: readonly Schema[]): DataSource {
  // Positions and counts are bigints, which pg reads as strings. None comes near 2^53.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);

  return new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { ...engine.pool, types },
    entities: schemas.flatMap(({ entities = [] }) => entities),
    migrations: schemas.flatMap(({ migrations }) => migrations),
    installExtensions: false,
  });
}

function reasonOf(error: unknown): string {
  const { message = '', errors = [] } = error as Partial<AggregateError>;
  if (message.includes('client password must be')) return 'it asks for a password, and the URL has none';
  // A host name with several addresses fails once for each, in an error with no message of its own.
  return message || errors.map(reasonOf).join(', ');
}
