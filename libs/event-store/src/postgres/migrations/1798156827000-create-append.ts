import type { MigrationInterface, QueryRunner } from 'typeorm';

// What earlier releases appended with. Without them, a node of theirs that is still running can store nothing.
const DROP_EARLIER = `
  DROP FUNCTION append_batch, append_events, append_or_fail, require_events, require_rows, chain_on CASCADE`;

// `lines` has each event as the text that is hashed, and `owners` says of each to which append it belongs. An append is
// stored if all of its `conditions` hold. No two appends of a batch may have one key, or expect one version of a stream.
// Sequential scans are off because a plan made while the log is tiny would be kept while it grows.
const APPEND_BATCH = `
  CREATE FUNCTION append_batch(lines text, owners integer[], conditions jsonb, known_position bigint, known_hash text)
  RETURNS jsonb LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
  DECLARE
    texts text[] := string_to_array(lines, chr(10));
    head bigint;
    chain bytea;
    failed integer[];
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

    SELECT coalesce(array_agg(ARRAY[append, index]), '{}'), coalesce(array_agg(append), '{}') INTO failed, refused
      FROM jsonb_to_recordset(conditions) AS asked (
             append integer, index integer, kind text, stream text, version integer,
             at timestamptz, "nextAt" timestamptz, "keyHash" text)
     WHERE CASE kind
             WHEN 'missing-event' THEN
               (SELECT true FROM events AS required
                 WHERE required.stream = asked.stream AND required.version = asked.version
                   AND required.at = coalesce(asked.at, required.at)) IS NULL
             WHEN 'duplicate-key' THEN
               (SELECT true FROM events WHERE key_hash = decode("keyHash", 'hex'))
             WHEN 'wrong-version' THEN
               coalesce((SELECT last.version <> asked.version OR last.at > "nextAt" OR (last.at <> asked.at) IS TRUE
                           FROM events AS last WHERE last.stream = asked.stream ORDER BY last.version DESC LIMIT 1),
                        asked.version <> 0)
           END;

    FOR n IN 1 .. cardinality(texts) LOOP
      CONTINUE WHEN owners[n] = ANY (refused);
      stored := stored + 1;
      chain := sha256(chain || sha256(convert_to(texts[n], 'UTF8')));
      positions[n] := head + stored;
      hashes[n] := encode(chain, 'hex');
    END LOOP;

    INSERT INTO events (position, hash, stream, version, type, schema_version, data,
                        at, actor, request_id, key_hash, fingerprint)
    SELECT positions[ordinality], decode(hashes[ordinality], 'hex'), stream, version, type, "schemaVersion", data,
           at, actor, "requestId", decode("keyHash", 'hex'), decode(fingerprint, 'hex')
      FROM ROWS FROM (jsonb_to_recordset(('[' || replace(lines, chr(10), ',') || ']')::jsonb) AS (
             stream text, version integer, type text, "schemaVersion" smallint, data jsonb,
             at timestamptz, actor text, "requestId" uuid, "keyHash" text, fingerprint text)) WITH ORDINALITY
     WHERE positions[ordinality] IS NOT NULL;

    RETURN jsonb_build_object('after', head, 'failed', failed, 'hashes', array_to_string(hashes, ''));
  END $$`;

// For a statement that also writes inline rows. Only an error takes back all that a statement has written.
const ALL_OR_NOTHING = `
  CREATE FUNCTION all_or_nothing(result jsonb, refused_row integer) RETURNS jsonb LANGUAGE plpgsql AS $$
  BEGIN
    IF result -> 'failed' <> '[]' OR refused_row IS NOT NULL THEN
      RAISE EXCEPTION 'The append is refused.'
        USING ERRCODE = 'FF001', DETAIL = result || jsonb_build_object('hashes', '', 'refusedRow', refused_row);
    END IF;
    RETURN result;
  END $$`;

export class CreateAppend1798156827000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [DROP_EARLIER, APPEND_BATCH, ALL_OR_NOTHING]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back to an earlier release, restore a backup.'));
  }
}
