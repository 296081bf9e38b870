import type { MigrationInterface, QueryRunner } from 'typeorm';

const LIVE = `generation = (SELECT generation FROM live_rankings)`;

const GENERATION = `
  CREATE VIEW live_rankings AS
    SELECT generation, code_version >= 2 AS has_history, position
      FROM checkpoints WHERE projection = 'rankings' AND state = 'live'`;

// A row for each change of a player's figures: on the board in question, and for all boards, whose name is empty.
// Only the latter have a time and a rating. Its index is partial, so that no probe of one player can be led into it.
const HISTORY = `
  CREATE TABLE history_rows (
    position       bigint NOT NULL,
    at             timestamptz(3),
    deviation      double precision,
    generation     integer NOT NULL,
    rating_tenths  integer,
    wins           integer NOT NULL,
    draws          integer NOT NULL,
    losses         integer NOT NULL,
    streak         integer NOT NULL,
    best_streak    integer NOT NULL,
    player_id      uuid NOT NULL,
    suspended      boolean,
    board          text COLLATE "C" NOT NULL,
    PRIMARY KEY (generation, board, player_id, position)
  );
  CREATE INDEX history_rows_by_time ON history_rows (generation, at, position) WHERE at IS NOT NULL`;

// The ratings after a stretch of one player's games, in tenths, as a void has left them. They stand in for the results' own.
const REVISIONS = `
  CREATE TABLE revision_rows (
    first_position  bigint NOT NULL,
    generation      integer NOT NULL,
    player_id       uuid NOT NULL,
    positions       bigint[] NOT NULL,
    ratings         integer[] NOT NULL,
    deviations      integer[] NOT NULL,
    PRIMARY KEY (generation, player_id, first_position)
  )`;

const revised = (column: string): string => `
  coalesce((SELECT ${column}s[array_position(positions, result.position)] / 10.0::double precision
              FROM revision_rows
             WHERE generation = result.generation AND player_id = result.player_id AND first_position <= result.position
             ORDER BY first_position DESC LIMIT 1), ${column}) AS ${column}`;

const RESULTS = `
  ALTER TABLE result_rows ADD reason text COLLATE "C", ADD toggled_at bigint[];

  CREATE OR REPLACE VIEW results AS
    SELECT position, finished_at, game_id, board, moves, opening, player_id, is_first, outcome, points,
           ${revised('rating')}, ${revised('deviation')}, opponent_id, reason
      FROM result_rows AS result WHERE NOT voided AND ${LIVE};

  CREATE OR REPLACE VIEW reporting.results AS
    SELECT game_id, finished_at, board,
           player_id AS first_player_id, first.name AS first_player_name,
           opponent_id AS second_player_id, second.name AS second_player_name,
           CASE outcome WHEN 'win' THEN 'first' WHEN 'loss' THEN 'second' END AS winner,
           moves, opening::integer, reason
      FROM results
      LEFT JOIN players AS first ON first.id = player_id
      LEFT JOIN players AS second ON second.id = opponent_id
     WHERE is_first`;

const STANDINGS = `
  ALTER TABLE standing_rows ADD suspended boolean NOT NULL DEFAULT false;
  CREATE INDEX standing_rows_erased ON standing_rows (generation, player_id) WHERE erased;

  CREATE OR REPLACE VIEW standings AS
    SELECT player_id, points, wins, draws, losses, streak, best_streak, rating_tenths, deviation, suspended
      FROM standing_rows WHERE ranked AND ${LIVE}`;

// By UTC day, for each board and for all. While an upgrade rebuilds the rows, the view counts them from the results.
const DAYS = `
  CREATE TABLE day_rows (
    changed_at  bigint NOT NULL,
    generation  integer NOT NULL,
    day         date NOT NULL,
    games       integer NOT NULL,
    board       text COLLATE "C" NOT NULL,
    PRIMARY KEY (generation, board, day)
  );

  CREATE VIEW played_days AS
    SELECT board, day, games, changed_at FROM day_rows WHERE games > 0 AND ${LIVE}
    UNION ALL
    SELECT coalesce(board, ''), (finished_at AT TIME ZONE 'UTC')::date, count(*), (SELECT position FROM live_rankings)
      FROM results WHERE is_first AND NOT (SELECT has_history FROM live_rankings)
     GROUP BY (finished_at AT TIME ZONE 'UTC')::date, ROLLUP (board)`;

export class AddHistory1798156815000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [GENERATION, HISTORY, REVISIONS, RESULTS, STANDINGS, DAYS]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while nodes read it.'));
  }
}
