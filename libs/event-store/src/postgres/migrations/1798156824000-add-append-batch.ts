import type { MigrationInterface, QueryRunner } from 'typeorm';

// Over a window, this gives each event its hash.
const HASH_CHAIN = `
  CREATE FUNCTION chain_on(previous bytea, start bytea, digest bytea) RETURNS bytea LANGUAGE plpgsql IMMUTABLE AS $$
  BEGIN
    RETURN sha256(coalesce(previous, start) || digest);
  END $$;

  CREATE AGGREGATE hash_chain(start bytea, digest bytea) (SFUNC = chain_on, STYPE = bytea)`;

// `lines` has each event as the text that is hashed, and `guards` says of each to which append it belongs. An append fits
// if its key is unused, and each of its streams ends in the event named, which is no later. No two appends of a batch may
// have one key, or follow one event. `append_events` stays for the nodes of earlier releases, and takes the same lock.
// Sequential scans are off because a plan made while the log is tiny would be kept while it grows.
const APPEND_BATCH = `
  CREATE FUNCTION append_batch(lines text, guards jsonb, premises jsonb, known_position bigint, known_hash text, must_fit boolean)
  RETURNS json LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
  DECLARE
    head bigint;
    chain bytea;
    lost text;
    refused integer[];
    hashes text;
  BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
    -- A backend that waits for a lock does not notice that its node has given up.
    IF current_setting('lock_timeout') = '0' THEN PERFORM set_config('lock_timeout', '10s', true); END IF;

    IF premises <> '[]' THEN
      SELECT stream INTO lost FROM jsonb_to_recordset(premises) AS named (stream text, version integer, at timestamptz)
       WHERE (SELECT true FROM events
               WHERE stream = named.stream AND version = named.version AND at = coalesce(named.at, at)) IS NULL
       LIMIT 1;
      IF FOUND THEN
        RAISE EXCEPTION 'The log has lost an event of %.', lost USING ERRCODE = 'FF002', DETAIL = lost;
      END IF;
    END IF;

    -- Held until the commit. The head is read by a later statement, whose snapshot has the last holder's rows.
    PERFORM pg_advisory_xact_lock(x'666f7572'::integer, 1);
    SELECT position, hash INTO head, chain FROM events ORDER BY position DESC LIMIT 1;
    head := coalesce(head, 0);
    chain := coalesce(chain, decode(repeat('00', 32), 'hex'));

    IF known_position > 0 AND chain <> decode(known_hash, 'hex') THEN
      PERFORM FROM events WHERE position = known_position AND hash = decode(known_hash, 'hex');
      IF NOT FOUND THEN
        RAISE EXCEPTION 'The log has lost position %.', known_position USING ERRCODE = 'FF002';
      END IF;
    END IF;

    WITH parsed AS MATERIALIZED (
      SELECT n, append, "isFirst", "followsAt", sha256(convert_to(line, 'UTF8')) AS digest, line::jsonb AS event
        FROM ROWS FROM (string_to_table(lines, chr(10)),
                        jsonb_to_recordset(guards) AS (append integer, "isFirst" boolean, "followsAt" timestamptz))
             WITH ORDINALITY AS given (line, append, "isFirst", "followsAt", n)
    ), misfits AS (
      SELECT append FROM parsed
        LEFT JOIN LATERAL (SELECT version, at FROM events WHERE "isFirst" AND stream = event ->> 'stream'
                            ORDER BY version DESC LIMIT 1) AS last ON true
       WHERE "isFirst" AND (coalesce(last.version, 0) + 1 <> (event -> 'version')::integer
                            OR last.at <> "followsAt" OR last.at > (event ->> 'at')::timestamptz)
          OR (SELECT true FROM events WHERE key_hash = decode(event ->> 'keyHash', 'hex'))
    ), stored AS (
      INSERT INTO events (position, hash, stream, version, type, schema_version, data,
                          at, actor, request_id, key_hash, fingerprint)
      SELECT head + row_number() OVER so_far, hash_chain(chain, digest) OVER so_far,
             event ->> 'stream', (event -> 'version')::integer, event ->> 'type',
             (event -> 'schemaVersion')::smallint, event -> 'data',
             (event ->> 'at')::timestamptz, event ->> 'actor', (event ->> 'requestId')::uuid,
             decode(event ->> 'keyHash', 'hex'), decode(event ->> 'fingerprint', 'hex')
        FROM parsed WHERE append NOT IN (TABLE misfits)
      WINDOW so_far AS (ORDER BY n ROWS UNBOUNDED PRECEDING)
      RETURNING position, hash
    )
    SELECT ARRAY(TABLE misfits), coalesce(string_agg(encode(hash, 'hex'), '' ORDER BY position), '')
      INTO refused, hashes FROM stored;

    -- Only an error takes back the rows that the rest of its statement has written.
    IF must_fit AND refused <> '{}' THEN
      RAISE EXCEPTION 'The append does not follow its streams.' USING ERRCODE = 'FF001';
    END IF;
    RETURN json_build_object('after', head, 'refused', refused, 'hashes', hashes);
  END $$`;

export class AddAppendBatch1798156824000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [HASH_CHAIN, APPEND_BATCH]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION append_batch; DROP FUNCTION chain_on CASCADE');
  }
}
