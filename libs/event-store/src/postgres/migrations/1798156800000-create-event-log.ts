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

// Returns, for each append of the batch, the position of its last event, or NULL if it did not fit. It fits if its key
// is unused, each of its streams ends in the event named, which is no later, and no append before it in the batch has
// taken that key or those streams. The loop only computes: starting a query for each append costs more than running it.
// Sequential scans are off because a plan made while the log is tiny would be kept while it grows.
const APPEND_EVENTS = `
  CREATE FUNCTION append_events(batch jsonb) RETURNS SETOF bigint LANGUAGE plpgsql
  SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
  DECLARE
    head bigint;
    chain bytea;
    append record;
    taken text[] COLLATE "C" := '{}';
    accepted jsonb[] := '{}';
    hashes bytea[] := '{}';
  BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
      PERFORM set_config('synchronous_commit', 'on', true);
    END IF;

    -- Held until the commit. The head is read by a later statement, whose snapshot has the last holder's rows.
    PERFORM pg_advisory_xact_lock(x'666f7572'::integer, 1);
    SELECT position, hash INTO head, chain FROM events ORDER BY position DESC LIMIT 1;
    head := coalesce(head, 0);
    chain := coalesce(chain, decode(repeat('00', 32), 'hex'));

    FOR append IN
      SELECT asked.claims, asked.digests, asked.events,
             (SELECT true FROM events WHERE key_hash = decode(asked."keyHash", 'hex')) IS NULL
             AND NOT EXISTS (
               SELECT FROM jsonb_to_recordset(asked.follows) AS named (stream text, version integer, at timestamptz)
                 LEFT JOIN LATERAL (SELECT version, at FROM events WHERE stream = named.stream
                                     ORDER BY version DESC LIMIT 1) AS last ON true
                WHERE coalesce(last.version, 0) <> named.version OR last.at <> named.at OR last.at > asked.at
             ) AS fits
        FROM jsonb_to_recordset(batch)
          AS asked (claims text[], follows jsonb, at timestamptz, "keyHash" text, digests text[], events jsonb)
    LOOP
      IF NOT append.fits OR append.claims && taken THEN
        RETURN NEXT NULL;
        CONTINUE;
      END IF;

      taken := taken || append.claims;
      FOR i IN 1 .. cardinality(append.digests) LOOP
        chain := sha256(chain || decode(append.digests[i], 'hex'));
        hashes := hashes || chain;
        accepted := accepted || (append.events -> (i - 1));
      END LOOP;
      RETURN NEXT head + cardinality(hashes);
    END LOOP;

    INSERT INTO events (position, hash, stream, version, type, schema_version, data,
                        at, actor, request_id, key_hash, fingerprint)
    SELECT head + n, hash, event ->> 'stream', (event -> 'version')::integer, event ->> 'type',
           (event -> 'schemaVersion')::smallint, event -> 'data',
           (event ->> 'at')::timestamptz, event ->> 'actor', (event ->> 'requestId')::uuid,
           decode(event ->> 'keyHash', 'hex'), decode(event ->> 'fingerprint', 'hex')
      FROM unnest(accepted, hashes) WITH ORDINALITY AS chained (event, hash, n);
  END $$`;

// For a statement that also writes a row, which a refused append must take back with it.
const APPEND_OR_FAIL = `
  CREATE FUNCTION append_or_fail(append jsonb) RETURNS bigint LANGUAGE plpgsql AS $$
  DECLARE
    head bigint := append_events(jsonb_build_array(append));
  BEGIN
    IF head IS NULL THEN
      RAISE EXCEPTION 'The append does not follow %.', append -> 'follows' USING ERRCODE = 'FF001';
    END IF;
    RETURN head;
  END $$`;

export class CreateEventLog1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [EVENTS, APPEND_ONLY, APPEND_EVENTS, APPEND_OR_FAIL]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('The event log is never dropped.'));
  }
}
