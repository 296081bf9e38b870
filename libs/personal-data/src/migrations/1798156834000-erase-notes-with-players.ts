import type { MigrationInterface, QueryRunner } from 'typeorm';

// No note is kept on an erased player's account or games. Triggers see to that, because they fire at the end of the
// statement that appends, which then holds the log's lock. So of a note and an erasure, the later always sees the earlier,
// and both are settled in its commit. A reactor would leave the note in the table, and in exports, until it had caught up.

// The copies of a note share the id of the request that wrote them. `erased_notes` is for those that are still to come.
const TABLES = `
  CREATE TABLE note_subjects (
    player_id   uuid NOT NULL,
    request_id  uuid NOT NULL,
    version     integer NOT NULL,
    stream      text COLLATE "C" NOT NULL,
    PRIMARY KEY (player_id, stream, version)
  );
  CREATE INDEX note_subjects_by_request ON note_subjects (request_id);

  CREATE TABLE erased_notes (request_id uuid PRIMARY KEY)`;

// Sequential scans are off because a plan made while the tables are tiny would be kept while they grow.
const ERASE_NOTES_ABOUT = `
  CREATE FUNCTION erase_notes_about(player uuid) RETURNS void LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
  DECLARE
    requests uuid[] := ARRAY(SELECT DISTINCT request_id FROM note_subjects WHERE player_id = player);
  BEGIN
    INSERT INTO erased_notes SELECT unnest(requests) ON CONFLICT DO NOTHING;

    WITH copies AS (DELETE FROM note_subjects WHERE request_id = ANY (requests) RETURNING stream, version)
    DELETE FROM texts WHERE (stream, version) IN (SELECT stream, version FROM copies);
  END $$`;

// A stream's first two events name all of its players: the account's owner, or who created, was invited and joined.
const FILE_NOTE = `
  CREATE FUNCTION file_note(noted_stream text, noted_version integer) RETURNS void
  LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
  DECLARE
    request uuid := (SELECT coalesce(request_id, gen_random_uuid()) FROM events
                      WHERE stream = noted_stream AND version = noted_version);
    subjects uuid[] := ARRAY(
      SELECT DISTINCT id::uuid FROM events, unnest(ARRAY[data ->> 'playerId', data ->> 'invited']) AS id
       WHERE stream = noted_stream AND version <= 2 AND type IN ('PlayerRegistered', 'GameCreated', 'PlayerJoined')
         AND id IS NOT NULL);
  BEGIN
    IF EXISTS (SELECT FROM erased_notes WHERE request_id = request) THEN
      DELETE FROM texts WHERE stream = noted_stream AND version = noted_version;
    ELSIF request IS NOT NULL THEN
      INSERT INTO note_subjects SELECT unnest(subjects), request, noted_version, noted_stream
          ON CONFLICT (player_id, stream, version) DO UPDATE SET request_id = excluded.request_id;
      PERFORM erase_notes_about(id) FROM players WHERE id = ANY (subjects) AND status = 'erased';
    END IF;
  END $$`;

// The text of a stream's first event is a title. An import fires both triggers too.
const TRIGGERS = `
  CREATE FUNCTION on_note_written() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM file_note(NEW.stream, NEW.version);
    RETURN NULL;
  END $$;

  CREATE FUNCTION on_player_erased() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM erase_notes_about(NEW.id);
    RETURN NULL;
  END $$;

  CREATE TRIGGER player_erased AFTER INSERT OR UPDATE OF status ON players
    FOR EACH ROW WHEN (NEW.status = 'erased') EXECUTE FUNCTION on_player_erased();

  CREATE TRIGGER note_written AFTER INSERT ON texts
    FOR EACH ROW WHEN (NEW.version > 1) EXECUTE FUNCTION on_note_written()`;

// The triggers above delete texts while they hold the log's lock. So that they cannot deadlock, every deletion takes it first.
const LOCK_BEFORE_DELETING = `
  CREATE FUNCTION lock_log() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = '10s' AS $$
  BEGIN
    PERFORM pg_advisory_xact_lock(x'666f7572'::integer, 1);
    RETURN NULL;
  END $$;

  CREATE TRIGGER lock_log BEFORE DELETE ON texts FOR EACH STATEMENT EXECUTE FUNCTION lock_log()`;

const FILE_STORED_NOTES = 'SELECT count(file_note(stream, version)) FROM texts WHERE version > 1';

export class EraseNotesWithPlayers1798156834000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [
      TABLES,
      ERASE_NOTES_ABOUT,
      FILE_NOTE,
      TRIGGERS,
      LOCK_BEFORE_DELETING,
      FILE_STORED_NOTES,
    ])
      await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION lock_log, on_player_erased, on_note_written, file_note, erase_notes_about CASCADE;
      DROP TABLE note_subjects, erased_notes`);
  }
}
