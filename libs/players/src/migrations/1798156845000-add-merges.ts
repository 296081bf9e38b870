import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddMerges1798156845000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE players ADD merged_into uuid;
      CREATE INDEX players_merged ON players (merged_into) WHERE merged_into IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE players DROP merged_into');
  }
}
