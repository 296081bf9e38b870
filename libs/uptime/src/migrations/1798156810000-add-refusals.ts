import type { MigrationInterface, QueryRunner } from 'typeorm';

// A table that is published for logical replication refuses updates and deletes, unless it has a replica identity.
const CHANGES = `
  ALTER TABLE heartbeat ADD refused_at timestamptz(3), REPLICA IDENTITY FULL;
  ALTER TABLE outages REPLICA IDENTITY FULL`;

export class AddRefusals1798156810000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(CHANGES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE heartbeat DROP refused_at');
  }
}
