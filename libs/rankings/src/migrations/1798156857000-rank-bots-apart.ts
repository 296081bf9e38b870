import type { MigrationInterface, QueryRunner } from 'typeorm';

const MARKS = `
  ALTER TABLE ranking_rows ADD bots boolean;

  CREATE OR REPLACE VIEW reporting.players AS
    SELECT id AS player_id, name, status, registered_at, merged_into, bot FROM players`;

// Bots get views of their own, and not a column in these: a dashboard that knows nothing of them must not rank them with people.
const views = (prefix: string, isBot: boolean): string => `
  CREATE OR REPLACE VIEW reporting.${prefix}standings AS
    SELECT rank() OVER (ORDER BY points DESC) AS rank, player_id, name,
           points, wins + draws + losses AS played, wins, draws, losses,
           wins::double precision / (wins + draws + losses) AS win_rate, streak, best_streak,
           round(rating_tenths / 10.0, 1) AS rating, round(deviation::numeric, 1) AS rating_deviation,
           deviation > 110 AS provisional
      FROM rated_players JOIN players ON players.id = player_id
     WHERE status <> 'erased' AND bot = ${String(isBot)};

  CREATE OR REPLACE VIEW reporting.${prefix}results AS
    SELECT game_id, finished_at, board,
           first_id AS first_player_id, first.name AS first_player_name,
           second_id AS second_player_id, second.name AS second_player_name,
           CASE outcome WHEN 'win' THEN 'first' WHEN 'loss' THEN 'second' END AS winner,
           moves, opening::integer, reason
      FROM rated_games
      LEFT JOIN players AS first ON first.id = first_id
      LEFT JOIN players AS second ON second.id = second_id
     WHERE coalesce(first.bot, false) = ${String(isBot)};

  CREATE OR REPLACE VIEW reporting.${prefix}player_results AS
    SELECT player_id, name, sequence, game_id, finished_at, board, opponent_id, is_first, outcome,
           CASE outcome WHEN 'win' THEN 3 WHEN 'draw' THEN 1 ELSE 0 END AS points,
           round(rating::numeric, 1) AS rating, round(deviation::numeric, 1) AS rating_deviation
      FROM rated_sides JOIN players ON players.id = player_id
     WHERE status <> 'erased' AND bot = ${String(isBot)}`;

const DAYS = `
  CREATE OR REPLACE VIEW reporting.days AS
    WITH played AS (
      SELECT (finished_at AT TIME ZONE 'UTC')::date AS day,
             count(*) FILTER (WHERE is_first) AS games,
             count(DISTINCT player_id) AS active_players,
             count(*) FILTER (WHERE is_first AND outcome = 'win') AS first_player_wins,
             count(*) FILTER (WHERE is_first AND outcome = 'loss') AS second_player_wins,
             count(*) FILTER (WHERE is_first AND outcome = 'draw') AS draws,
             avg(moves)::double precision AS mean_length
        FROM rated_sides WHERE player_id NOT IN (SELECT id FROM players WHERE bot) GROUP BY 1
    ), calendar AS (
      SELECT min(day) + generate_series(0, greatest(max(day), (now() AT TIME ZONE 'UTC')::date) - min(day)) AS day
        FROM played
    )
    SELECT day, coalesce(games, 0) AS games, coalesce(active_players, 0) AS active_players,
           coalesce(first_player_wins, 0) AS first_player_wins, coalesce(second_player_wins, 0) AS second_player_wins,
           coalesce(draws, 0) AS draws, mean_length
      FROM calendar LEFT JOIN played USING (day)`;

export class RankBotsApart1798156857000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [MARKS, views('', false), views('bot_', true), DAYS]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while dashboards read it.'));
  }
}
