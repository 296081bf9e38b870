import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddBots1798156856000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE players ADD bot boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE players DROP bot');
  }
}
