import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateCredentials1798156818000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // With no statistics on that column, ANALYZE copies no subject into pg_statistic, where erasure would miss it.
    await runner.query(`
      CREATE TABLE credentials (
        stream   text COLLATE "C" NOT NULL,
        version  integer NOT NULL,
        text     text COLLATE "C" NOT NULL UNIQUE,
        PRIMARY KEY (stream, version)
      );
      ALTER TABLE credentials ALTER text SET STATISTICS 0`);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Credentials cannot be rebuilt from the log, so they are never dropped.'),
    );
  }
}
