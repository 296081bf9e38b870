import type { MigrationInterface, QueryRunner } from 'typeorm';

export class IndexCards1798156836000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A card's credential is "card CODE_HASH LINK_HASH", and is found by either.
    await runner.query(`
      CREATE UNIQUE INDEX credentials_by_code ON credentials (split_part(text, ' ', 2)) WHERE text LIKE 'card %';
      CREATE UNIQUE INDEX credentials_by_link ON credentials (split_part(text, ' ', 3)) WHERE text LIKE 'card %'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX credentials_by_code, credentials_by_link');
  }
}
