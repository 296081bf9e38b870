import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddReferences1798156868000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE players ADD reference text');
    // In this collation only ASCII has case, so no locale and no version of Unicode can make two of them clash.
    await runner.query(`
      CREATE UNIQUE INDEX players_reference ON players (lower(reference COLLATE "C")) WHERE reference IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE players DROP reference');
  }
}
