import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateSeeks1798156811000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE seeks (
        game_id       uuid PRIMARY KEY,
        player_id     uuid NOT NULL,
        asked_at      timestamptz(3) NOT NULL,
        wait_seconds  integer NOT NULL
      );
      CREATE INDEX seeks_by_player ON seeks (player_id)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE seeks');
  }
}
