import type { MigrationInterface, QueryRunner } from 'typeorm';

export class IndexAdminsEvents1798156817000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Each key is an actor of its own, so the index by actor does not give all admins' events in order.
    await runner.query(`CREATE INDEX events_by_admins ON events (position) WHERE actor ^@ 'admin'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX events_by_admins');
  }
}
