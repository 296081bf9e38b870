import type { MigrationInterface, QueryRunner } from 'typeorm';

// A game's or an account's first two events name all of its players.
const OF_ITS_STREAM = `
  SELECT id FROM events, unnest(ARRAY[data ->> 'playerId', data ->> 'invited']) AS id
   WHERE stream = noted_stream AND version <= 2 AND type IN ('PlayerRegistered', 'GameCreated', 'PlayerJoined')`;

// A note on a tournament's result is about the players of that pairing. Pairings count from 1, in the order in which they were made.
const OF_ITS_PAIRING = `
  SELECT unnest(ARRAY[pairing ->> 'first', pairing ->> 'second'])
    FROM events AS noted,
         LATERAL (SELECT pairing FROM events, jsonb_array_elements(data -> 'pairings') WITH ORDINALITY AS made (pairing, place)
                   WHERE stream = noted_stream AND type = 'RoundPaired'
                   ORDER BY version, place OFFSET (noted.data ->> 'pairing')::integer - 1 LIMIT 1) AS found
   WHERE noted.stream = noted_stream AND noted.version = noted_version AND noted.type = 'ResultSet'`;

const fileNoteSql = (named: string): string => `
  CREATE OR REPLACE FUNCTION file_note(noted_stream text, noted_version integer) RETURNS void
  LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
  DECLARE
    request uuid := (SELECT coalesce(request_id, gen_random_uuid()) FROM events
                      WHERE stream = noted_stream AND version = noted_version);
    subjects uuid[] := ARRAY(SELECT DISTINCT id::uuid FROM (${named}) AS named WHERE id IS NOT NULL);
  BEGIN
    IF EXISTS (SELECT FROM erased_notes WHERE request_id = request) THEN
      DELETE FROM texts WHERE stream = noted_stream AND version = noted_version;
    ELSIF request IS NOT NULL THEN
      INSERT INTO note_subjects SELECT unnest(subjects), request, noted_version, noted_stream
          ON CONFLICT (player_id, stream, version) DO UPDATE SET request_id = excluded.request_id;
      PERFORM erase_notes_about(id) FROM players WHERE id = ANY (subjects) AND status = 'erased';
    END IF;
  END $$`;

export class FileTournamentNotes1798156848000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(fileNoteSql(`${OF_ITS_STREAM} UNION ALL ${OF_ITS_PAIRING}`));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(fileNoteSql(OF_ITS_STREAM));
  }
}
