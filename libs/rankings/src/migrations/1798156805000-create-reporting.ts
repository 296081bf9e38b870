import type { MigrationInterface, QueryRunner } from 'typeorm';

// These views are an interface. A later migration may replace one only to add columns at its end, and must not drop
// one, which would take the grants on it too.
const VIEWS = `
  CREATE SCHEMA IF NOT EXISTS reporting;

  CREATE VIEW reporting.players AS
    SELECT id AS player_id, name, status, registered_at FROM players;

  CREATE VIEW reporting.standings AS
    SELECT rank() OVER (ORDER BY points DESC) AS rank, player_id, name,
           points, wins + draws + losses AS played, wins, draws, losses,
           wins::double precision / (wins + draws + losses) AS win_rate, streak, best_streak,
           round(rating_tenths / 10.0, 1) AS rating, round(deviation::numeric, 1) AS rating_deviation,
           deviation > 110 AS provisional
      FROM standings JOIN players ON players.id = player_id;

  CREATE VIEW reporting.results AS
    SELECT game_id, finished_at, board,
           player_id AS first_player_id, first.name AS first_player_name,
           opponent_id AS second_player_id, second.name AS second_player_name,
           CASE outcome WHEN 'win' THEN 'first' WHEN 'loss' THEN 'second' END AS winner,
           moves, opening::integer
      FROM results
      LEFT JOIN players AS first ON first.id = player_id
      LEFT JOIN players AS second ON second.id = opponent_id
     WHERE is_first;

  CREATE VIEW reporting.player_results AS
    SELECT player_id, name, position AS sequence, game_id, finished_at, board, opponent_id, is_first, outcome,
           points::integer, round(rating::numeric, 1) AS rating, round(deviation::numeric, 1) AS rating_deviation
      FROM results JOIN players ON players.id = player_id
     WHERE status <> 'erased';

  CREATE VIEW reporting.days AS
    WITH played AS (
      SELECT (finished_at AT TIME ZONE 'UTC')::date AS day,
             count(*) FILTER (WHERE is_first) AS games,
             count(DISTINCT player_id) AS active_players,
             count(*) FILTER (WHERE is_first AND outcome = 'win') AS first_player_wins,
             count(*) FILTER (WHERE is_first AND outcome = 'loss') AS second_player_wins,
             count(*) FILTER (WHERE is_first AND outcome = 'draw') AS draws,
             avg(moves)::double precision AS mean_length
        FROM results GROUP BY 1
    ), calendar AS (
      SELECT min(day) + generate_series(0, greatest(max(day), (now() AT TIME ZONE 'UTC')::date) - min(day)) AS day
        FROM played
    )
    SELECT day, coalesce(games, 0) AS games, coalesce(active_players, 0) AS active_players,
           coalesce(first_player_wins, 0) AS first_player_wins, coalesce(second_player_wins, 0) AS second_player_wins,
           coalesce(draws, 0) AS draws, mean_length
      FROM calendar LEFT JOIN played USING (day)`;

export class CreateReporting1798156805000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(VIEWS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP VIEW reporting.players, reporting.standings, reporting.results, reporting.player_results, reporting.days',
    );
  }
}
