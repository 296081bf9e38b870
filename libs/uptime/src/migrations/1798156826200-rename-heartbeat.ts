import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A node of an earlier release can store no command, so its beat must fail: it would hide an outage from the clocks. */
export class RenameHeartbeat1798156826200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE heartbeat RENAME at TO served_until');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE heartbeat RENAME served_until TO at');
  }
}
