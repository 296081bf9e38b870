import type { MigrationInterface, QueryRunner } from 'typeorm';

// `lines` has each event as the text that is hashed, and `guards` says of each to which append it belongs. An append fits
// if its key is unused, and each of its streams ends in the event named, which is no later. No two appends of a batch may
// have one key, or follow one event. `append_events` stays for the nodes of earlier releases, and takes the same lock.
// Sequential scans are off because a plan made while the log is tiny would be kept while it grows.
const APPEND_BATCH = `
  CREATE OR REPLACE FUNCTION append_batch(lines text, guards jsonb, premises jsonb, known_position bigint, known_hash text, must_fit boolean)
  RETURNS json LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
  DECLARE
    texts text[] := string_to_array(lines, chr(10));
    given jsonb := '[' || replace(lines, chr(10), ',') || ']';
    head bigint;
    chain bytea;
    lost text;
    refused integer[];
    stored integer := 0;
    -- By line, and NULL for one that is refused.
    positions bigint[] := '{}';
    hashes text[] := '{}';
    -- An assignment is evaluated directly, where PERFORM would start a query.
    ignored text;
  BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
    -- A backend that waits for a lock does not notice that its node has given up.
    IF current_setting('lock_timeout') = '0' THEN ignored := set_config('lock_timeout', '10s', true); END IF;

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
    ignored := pg_advisory_xact_lock(x'666f7572'::integer, 1);
    SELECT position, hash INTO head, chain FROM events ORDER BY position DESC LIMIT 1;
    head := coalesce(head, 0);
    chain := coalesce(chain, decode(repeat('00', 32), 'hex'));

    IF known_position > 0 AND chain <> decode(known_hash, 'hex') THEN
      PERFORM FROM events WHERE position = known_position AND hash = decode(known_hash, 'hex');
      IF NOT FOUND THEN
        RAISE EXCEPTION 'The log has lost position %.', known_position USING ERRCODE = 'FF002';
      END IF;
    END IF;

    refused := ARRAY(
      SELECT append
        FROM ROWS FROM (jsonb_to_recordset(given) AS (stream text, version integer, at timestamptz, "keyHash" text),
                        jsonb_to_recordset(guards) AS (append integer, "isFirst" boolean, "followsAt" timestamptz)) AS asked
       WHERE "isFirst" AND coalesce((SELECT last.version + 1 <> asked.version OR last.at > asked.at OR (last.at <> "followsAt") IS TRUE
                                       FROM events AS last WHERE last.stream = asked.stream ORDER BY last.version DESC LIMIT 1),
                                    asked.version <> 1)
          OR (SELECT true FROM events WHERE key_hash = decode("keyHash", 'hex')));

    -- Only an error takes back the rows that the rest of its statement has written.
    IF must_fit AND refused <> '{}' THEN
      RAISE EXCEPTION 'The append does not follow its streams.' USING ERRCODE = 'FF001';
    END IF;

    FOR n IN 1 .. cardinality(texts) LOOP
      CONTINUE WHEN (guards -> (n - 1) -> 'append')::integer = ANY (refused);
      stored := stored + 1;
      chain := sha256(chain || sha256(convert_to(texts[n], 'UTF8')));
      positions[n] := head + stored;
      hashes[n] := encode(chain, 'hex');
    END LOOP;

    INSERT INTO events (position, hash, stream, version, type, schema_version, data,
                        at, actor, request_id, key_hash, fingerprint)
    SELECT positions[ordinality], decode(hashes[ordinality], 'hex'), stream, version, type, "schemaVersion", data,
           at, actor, "requestId", decode("keyHash", 'hex'), decode(fingerprint, 'hex')
      FROM ROWS FROM (jsonb_to_recordset(given) AS (
             stream text, version integer, type text, "schemaVersion" smallint, data jsonb,
             at timestamptz, actor text, "requestId" uuid, "keyHash" text, fingerprint text)) WITH ORDINALITY
     WHERE positions[ordinality] IS NOT NULL;

    RETURN json_build_object('after', head, 'refused', refused, 'hashes', array_to_string(hashes, ''));
  END $$`;

/** The aggregate `hash_chain` stays, since a call that is under way may still need it. */
export class ShortenAppendBatch1798156825000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(APPEND_BATCH);
  }

  /** Either form serves any build that calls it. */
  down(): Promise<void> {
    return Promise.resolve();
  }
}
