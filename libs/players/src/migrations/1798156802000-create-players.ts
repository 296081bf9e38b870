import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreatePlayers1798156802000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // With no statistics on those columns, ANALYZE copies no name into pg_statistic, where erasure would miss it.
    await runner.query(`
      CREATE TABLE players (
        id             uuid PRIMARY KEY,
        status         text NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'suspended', 'erased')),
        name           text,
        name_key       text COLLATE "C" UNIQUE,
        token_hash     bytea UNIQUE,
        registered_at  timestamptz(3) NOT NULL,
        CHECK (num_nulls(name, name_key, token_hash) = CASE status WHEN 'erased' THEN 3 ELSE 0 END)
      );
      CREATE INDEX players_departed ON players (status, id) WHERE status <> 'active';

      ALTER TABLE players
        ALTER name SET STATISTICS 0,
        ALTER name_key SET STATISTICS 0,
        ALTER token_hash SET STATISTICS 0`);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Names and tokens cannot be rebuilt from the log, so they are never dropped.'),
    );
  }
}
