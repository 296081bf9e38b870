import type { MigrationInterface, QueryRunner } from 'typeorm';

// It needs no lock: on one server, an event that is there stays there.
// It runs before each append, and limits that one's wait: a backend that waits for a lock does not notice that its node has given up.
const REQUIRE_EVENTS = `
  CREATE FUNCTION require_events(head_position bigint, head_hash text, premises jsonb) RETURNS void LANGUAGE plpgsql
  SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
  DECLARE
    lost text;
  BEGIN
    IF current_setting('lock_timeout') = '0' THEN PERFORM set_config('lock_timeout', '10s', true); END IF;

    IF head_position > 0
       AND NOT EXISTS (SELECT FROM events WHERE position = head_position AND hash = decode(head_hash, 'hex')) THEN
      RAISE EXCEPTION 'The log has lost position %.', head_position USING ERRCODE = 'FF002';
    END IF;
    IF premises = '[]' THEN RETURN; END IF;

    SELECT stream INTO lost FROM jsonb_to_recordset(premises) AS named (stream text, version integer, at timestamptz)
     WHERE (SELECT true FROM events
             WHERE stream = named.stream AND version = named.version AND at = coalesce(named.at, at)) IS NULL
     LIMIT 1;
    IF lost IS NOT NULL THEN
      RAISE EXCEPTION 'The log has lost an event of %.', lost USING ERRCODE = 'FF002', DETAIL = lost;
    END IF;
  END $$`;

export class AddRequireEvents1798156809000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(REQUIRE_EVENTS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION require_events');
  }
}
