import type { MigrationInterface, QueryRunner } from 'typeorm';

// An interface. A later migration may replace it only to add columns at its end.
const REPORTING = `
  CREATE OR REPLACE VIEW reporting.games AS
    SELECT games.id AS game_id, games.status, created_at, finished_at::timestamptz,
           concat_ws('x', length(board -> 'grid' ->> 0), json_array_length(board -> 'grid'), board ->> 'connect') AS board,
           rated, voided,
           first_id AS first_player_id, (SELECT name FROM players WHERE id = first_id) AS first_player_name,
           second_id AS second_player_id, (SELECT name FROM players WHERE id = second_id) AS second_player_name,
           CASE result ->> 'winner' = first WHEN true THEN 'first' WHEN false THEN 'second' END AS winner,
           coalesce(result ->> 'reason', reason) AS reason, cardinality(moves) AS moves, computer,
           tournament_id, recorded IS TRUE AS recorded, moves AS move_list
      FROM games,
           json_to_record(state)
             AS (board json, rated boolean, first text, players json, result json, reason text, moves integer[],
                 computer text, recorded boolean),
           LATERAL (SELECT (players ->> first)::uuid AS first_id,
                           (players ->> CASE first WHEN 'red' THEN 'green' ELSE 'red' END)::uuid AS second_id) AS seats`;

export class ReportMoves1798156872000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(REPORTING);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while nodes read it.'));
  }
}
