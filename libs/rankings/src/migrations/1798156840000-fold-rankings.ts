import type { MigrationInterface, QueryRunner } from 'typeorm';

// `player_id` is the first player of a result, or the account that changes. `other_id` is the second, or the account that
// it is merged into. `result` is the position of the result that a void or a correction is about.
const FACTS = `
  CREATE TABLE ranking_rows (
    position    bigint NOT NULL,
    at          timestamptz(3) NOT NULL,
    played_at   timestamptz(3),
    place       bigint,
    result      bigint,
    generation  integer NOT NULL,
    moves       integer,
    game_id     uuid,
    player_id   uuid,
    other_id    uuid,
    opening     smallint,
    kind        text COLLATE "C" NOT NULL,
    outcome     text COLLATE "C",
    board       text COLLATE "C",
    reason      text COLLATE "C",
    PRIMARY KEY (generation, position)
  );
  CREATE INDEX ranking_rows_by_game ON ranking_rows (game_id);

  CREATE OR REPLACE VIEW live_rankings AS
    SELECT generation, reached AS position, code_version FROM checkpoints WHERE projection = 'rankings' AND state = 'live'`;

// A copy of the fold, for the views. It begins with the last rows of the release before, in a generation that is never live.
const COPY = `
  CREATE TABLE rated_games (
    finished_at       timestamptz(3) NOT NULL,
    place             bigint NOT NULL,
    sequence          bigint NOT NULL,
    game_id           uuid NOT NULL,
    first_id          uuid NOT NULL,
    second_id         uuid NOT NULL,
    first_rating      double precision NOT NULL,
    first_deviation   double precision NOT NULL,
    second_rating     double precision NOT NULL,
    second_deviation  double precision NOT NULL,
    moves             integer,
    opening           smallint,
    outcome           text COLLATE "C" NOT NULL,
    board             text COLLATE "C" NOT NULL,
    reason            text COLLATE "C"
  );
  INSERT INTO rated_games
  SELECT a.finished_at, position, position, a.game_id, a.player_id, b.player_id, a.rating, a.deviation, b.rating, b.deviation,
         a.moves, a.opening, a.outcome, a.board, a.reason
    FROM results AS a JOIN results AS b USING (position) WHERE a.is_first AND NOT b.is_first;
  CREATE INDEX rated_games_in_order ON rated_games (finished_at, place);
  CREATE INDEX rated_games_by_first ON rated_games (first_id);
  CREATE INDEX rated_games_by_second ON rated_games (second_id);

  CREATE TABLE rated_players (
    player_id      uuid PRIMARY KEY,
    deviation      double precision NOT NULL,
    rating_tenths  integer NOT NULL,
    points         integer NOT NULL,
    wins           integer NOT NULL,
    draws          integer NOT NULL,
    losses         integer NOT NULL,
    streak         integer NOT NULL,
    best_streak    integer NOT NULL
  );
  INSERT INTO rated_players
  SELECT player_id, deviation, rating_tenths, points, wins, draws, losses, streak, best_streak FROM standings;

  CREATE TABLE rated_up_to (
    generation    integer NOT NULL,
    position      bigint NOT NULL,
    resume_at     bigint,
    resume_place  bigint
  );
  INSERT INTO rated_up_to VALUES (0, 0)`;

const side = (own: string, other: string, outcome: string): string => `
  SELECT sequence, finished_at, game_id, board, moves, ${own}_id AS player_id, ${other}_id AS opponent_id,
         ${String(own === 'first')} AS is_first, ${outcome} AS outcome, ${own}_rating AS rating, ${own}_deviation AS deviation
    FROM rated_games`;

const VIEWS = `
  CREATE VIEW rated_sides AS
    ${side('first', 'second', 'outcome')}
    UNION ALL
    ${side('second', 'first', `CASE outcome WHEN 'win' THEN 'loss' WHEN 'loss' THEN 'win' ELSE outcome END`)};

  CREATE OR REPLACE VIEW reporting.standings AS
    SELECT rank() OVER (ORDER BY points DESC) AS rank, player_id, name,
           points, wins + draws + losses AS played, wins, draws, losses,
           wins::double precision / (wins + draws + losses) AS win_rate, streak, best_streak,
           round(rating_tenths / 10.0, 1) AS rating, round(deviation::numeric, 1) AS rating_deviation,
           deviation > 110 AS provisional
      FROM rated_players JOIN players ON players.id = player_id
     WHERE status <> 'erased';

  CREATE OR REPLACE VIEW reporting.results AS
    SELECT game_id, finished_at, board,
           first_id AS first_player_id, first.name AS first_player_name,
           second_id AS second_player_id, second.name AS second_player_name,
           CASE outcome WHEN 'win' THEN 'first' WHEN 'loss' THEN 'second' END AS winner,
           moves, opening::integer, reason
      FROM rated_games
      LEFT JOIN players AS first ON first.id = first_id
      LEFT JOIN players AS second ON second.id = second_id;

  CREATE OR REPLACE VIEW reporting.player_results AS
    SELECT player_id, name, sequence, game_id, finished_at, board, opponent_id, is_first, outcome,
           CASE outcome WHEN 'win' THEN 3 WHEN 'draw' THEN 1 ELSE 0 END AS points,
           round(rating::numeric, 1) AS rating, round(deviation::numeric, 1) AS rating_deviation
      FROM rated_sides JOIN players ON players.id = player_id
     WHERE status <> 'erased';

  CREATE OR REPLACE VIEW reporting.days AS
    WITH played AS (
      SELECT (finished_at AT TIME ZONE 'UTC')::date AS day,
             count(*) FILTER (WHERE is_first) AS games,
             count(DISTINCT player_id) AS active_players,
             count(*) FILTER (WHERE is_first AND outcome = 'win') AS first_player_wins,
             count(*) FILTER (WHERE is_first AND outcome = 'loss') AS second_player_wins,
             count(*) FILTER (WHERE is_first AND outcome = 'draw') AS draws,
             avg(moves)::double precision AS mean_length
        FROM rated_sides GROUP BY 1
    ), calendar AS (
      SELECT min(day) + generate_series(0, greatest(max(day), (now() AT TIME ZONE 'UTC')::date) - min(day)) AS day
        FROM played
    )
    SELECT day, coalesce(games, 0) AS games, coalesce(active_players, 0) AS active_players,
           coalesce(first_player_wins, 0) AS first_player_wins, coalesce(second_player_wins, 0) AS second_player_wins,
           coalesce(draws, 0) AS draws, mean_length
      FROM calendar LEFT JOIN played USING (day)`;

const REPLACED = `
  DROP VIEW results, standings, scores, played_days;
  DROP TABLE result_rows, standing_rows, score_rows, history_rows, revision_rows, day_rows`;

export class FoldRankings1798156840000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [FACTS, COPY, VIEWS, REPLACED]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('An upgrade is undone by restoring a backup.'));
  }
}
