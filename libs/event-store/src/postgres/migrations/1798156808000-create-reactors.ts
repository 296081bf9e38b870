import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateReactors1798156808000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE TABLE reactors (name text PRIMARY KEY, position bigint NOT NULL DEFAULT 0)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE reactors');
  }
}
