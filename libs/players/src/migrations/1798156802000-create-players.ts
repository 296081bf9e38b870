import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreatePlayers1798156802000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE players (
        id             uuid PRIMARY KEY,
        name           text NOT NULL,
        name_key       text COLLATE "C" NOT NULL UNIQUE,
        token_hash     bytea NOT NULL UNIQUE,
        registered_at  timestamptz(3) NOT NULL
      )`);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Names and tokens cannot be rebuilt from the log, so they are never dropped.'),
    );
  }
}
