import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateDevices1798156837000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE devices (
        player_id  uuid NOT NULL,
        token_id   integer NOT NULL,
        name       text,
        lapses_at  timestamptz,
        PRIMARY KEY (player_id, token_id)
      );
      CREATE INDEX devices_by_lapse ON devices (lapses_at) WHERE lapses_at IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE devices');
  }
}
