import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreatePendingShutOuts1798156835000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE TABLE pending_shut_outs (hash text PRIMARY KEY, entry jsonb NOT NULL)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE pending_shut_outs');
  }
}
