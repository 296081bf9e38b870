import type { MigrationInterface, QueryRunner } from 'typeorm';

// ANALYZE would copy texts into pg_statistic, where erasure would miss them.
const NO_STATISTICS = 'ALTER TABLE texts ALTER text SET STATISTICS 0';

/** A database knows a migration by the name of its class. */
export class AddRequireRows1798156816000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(NO_STATISTICS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE texts ALTER text SET STATISTICS -1');
  }
}
