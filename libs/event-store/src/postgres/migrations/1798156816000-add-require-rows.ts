import type { MigrationInterface, QueryRunner } from 'typeorm';

// Only an error takes back what the other parts of its statement have written.
const REQUIRE_ROWS = `
  CREATE FUNCTION require_rows(are_written boolean) RETURNS void LANGUAGE plpgsql AS $$
  BEGIN
    IF NOT are_written THEN
      RAISE EXCEPTION 'A row of the append was not written.' USING ERRCODE = 'FF001';
    END IF;
  END $$`;

// ANALYZE would copy texts into pg_statistic, where erasure would miss them.
const NO_STATISTICS = 'ALTER TABLE texts ALTER text SET STATISTICS 0';

export class AddRequireRows1798156816000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [REQUIRE_ROWS, NO_STATISTICS]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION require_rows');
  }
}
