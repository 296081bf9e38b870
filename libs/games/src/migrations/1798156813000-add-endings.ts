import type { MigrationInterface, QueryRunner } from 'typeorm';

// Generated, so that nodes of an earlier release keep them up too, and no rebuild is needed. A cast to a time could not
// be generated, and ISO times sort as text. Only a game that has ended has its state parsed.
const ENDINGS = `
  -- Only for its lock, which readers take before the table's. The other order would deadlock with them.
  ALTER VIEW games RESET (security_barrier);

  ALTER TABLE game_rows
    ADD finished_at text COLLATE "C"
      GENERATED ALWAYS AS (CASE WHEN status IN ('finished', 'cancelled') THEN state ->> 'finishedAt' END) STORED,
    ADD voided boolean
      GENERATED ALWAYS AS (CASE WHEN status = 'finished' THEN state ->> 'voided' = 'true' ELSE false END) STORED;
  CREATE INDEX game_rows_by_end ON game_rows (finished_at) WHERE finished_at IS NOT NULL;
  CREATE INDEX game_rows_voided ON game_rows (created_at, id) WHERE voided;

  CREATE OR REPLACE VIEW games AS
    SELECT id, status, first_player, second_player, created_at, state, counted_from, deadline, computer_to_move,
           finished_at, voided
      FROM game_rows
     WHERE generation = (SELECT generation FROM checkpoints WHERE projection = 'games' AND state = 'live')`;

// An interface. A later migration may replace it only to add columns at its end.
const REPORTING = `
  CREATE SCHEMA IF NOT EXISTS reporting;

  CREATE VIEW reporting.games AS
    SELECT games.id AS game_id, games.status, created_at, finished_at::timestamptz,
           concat_ws('x', length(board -> 'grid' ->> 0), json_array_length(board -> 'grid'), board ->> 'connect') AS board,
           rated, voided,
           first_id AS first_player_id, (SELECT name FROM players WHERE id = first_id) AS first_player_name,
           second_id AS second_player_id, (SELECT name FROM players WHERE id = second_id) AS second_player_name,
           CASE result ->> 'winner' = first WHEN true THEN 'first' WHEN false THEN 'second' END AS winner,
           coalesce(result ->> 'reason', reason) AS reason, json_array_length(moves) AS moves, computer
      FROM games,
           json_to_record(state)
             AS (board json, rated boolean, first text, players json, result json, reason text, moves json, computer text),
           LATERAL (SELECT (players ->> first)::uuid AS first_id,
                           (players ->> CASE first WHEN 'red' THEN 'green' ELSE 'red' END)::uuid AS second_id) AS seats`;

export class AddEndings1798156813000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [ENDINGS, REPORTING]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while nodes read it.'));
  }
}
