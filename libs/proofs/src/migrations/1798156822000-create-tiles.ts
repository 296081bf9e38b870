import type { MigrationInterface, QueryRunner } from 'typeorm';

// Hashes do not compress, so Postgres is told not to try.
const TILES = `
  CREATE TABLE tiles (
    level   smallint,
    index   bigint,
    root    bytea NOT NULL,
    hashes  bytea NOT NULL,
    PRIMARY KEY (level, index)
  );
  ALTER TABLE tiles ALTER hashes SET STORAGE EXTERNAL`;

export class CreateTiles1798156822000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TILES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tiles');
  }
}
