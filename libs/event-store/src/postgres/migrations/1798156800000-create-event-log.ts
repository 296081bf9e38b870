import type { MigrationInterface, QueryRunner } from 'typeorm';

const EVENTS = `
  CREATE TABLE events (
    position        bigint PRIMARY KEY,
    at              timestamptz(3) NOT NULL,
    version         integer NOT NULL,
    schema_version  smallint NOT NULL,
    request_id      uuid,
    stream          text COLLATE "C" NOT NULL,
    type            text COLLATE "C" NOT NULL,
    data            jsonb NOT NULL,
    actor           text COLLATE "C",
    key_hash        bytea,
    fingerprint     bytea,
    hash            bytea NOT NULL,
    UNIQUE (stream, version)
  );
  CREATE UNIQUE INDEX events_key_hash ON events (key_hash) WHERE key_hash IS NOT NULL;
  CREATE INDEX events_by_type ON events (lower(type), position);
  CREATE INDEX events_by_actor ON events (actor, position);
  CREATE INDEX events_by_time ON events ((position >> 14), at)`;

const APPEND_ONLY = `
  CREATE FUNCTION refuse_to_change_events() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    RAISE EXCEPTION 'The event log is append-only: % is refused.', TG_OP;
  END $$;

  CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_events()`;

export class CreateEventLog1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [EVENTS, APPEND_ONLY]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('The event log is never dropped.'));
  }
}
