import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreatePresence1798156850000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // With room left on its page, a new sighting touches no index.
    await runner.query(`
      CREATE TABLE presence (
        player_id  uuid PRIMARY KEY,
        seen_at    timestamptz(3) NOT NULL
      ) WITH (fillfactor = 50)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE presence');
  }
}
