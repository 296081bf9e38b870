import type { MigrationInterface, QueryRunner } from 'typeorm';

// Inline rows are written before the log's lock is taken, so titles need a lock of their own. It is held until the
// commit, and the digest is read by a later statement, whose snapshot has the last holder's rows.
const LOCK_TITLES = `
  CREATE FUNCTION lock_titles(category text, own_stream text) RETURNS text LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM pg_advisory_xact_lock(x'7469746c'::integer, hashtext(category));
    RETURN (SELECT encode(sha256(convert_to(coalesce(string_agg(stream || text, '' ORDER BY stream), ''), 'UTF8')), 'hex')
              FROM texts
             WHERE stream >= category || '-' AND stream < category || '.' AND stream <> own_stream AND version = 1);
  END $$`;

export class LockTitles1798156866000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(LOCK_TITLES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION lock_titles');
  }
}
