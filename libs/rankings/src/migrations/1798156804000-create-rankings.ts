import type { MigrationInterface, QueryRunner } from 'typeorm';

const LIVE = `generation = (SELECT generation FROM checkpoints WHERE projection = 'rankings' AND state = 'live')`;

// A row for each side of a rated game, so that one range of the primary key is a player's whole record.
const RESULTS = `
  CREATE TABLE result_rows (
    position            bigint NOT NULL,
    finished_at         timestamptz(3) NOT NULL,
    opponent_rating     double precision NOT NULL,
    opponent_deviation  double precision NOT NULL,
    rating              double precision NOT NULL,
    deviation           double precision NOT NULL,
    generation          integer NOT NULL,
    moves               integer NOT NULL,
    opening             smallint,
    points              smallint NOT NULL,
    player_id           uuid NOT NULL,
    opponent_id         uuid NOT NULL,
    game_id             uuid NOT NULL,
    is_first            boolean NOT NULL,
    voided              boolean NOT NULL DEFAULT false,
    outcome             text COLLATE "C" NOT NULL,
    board               text COLLATE "C" NOT NULL,
    PRIMARY KEY (generation, player_id, position)
  );
  CREATE INDEX result_rows_by_game ON result_rows (game_id);
  CREATE INDEX result_rows_by_time ON result_rows (finished_at);
  CREATE INDEX result_rows_by_board ON result_rows (board, finished_at);

  CREATE VIEW results AS
    SELECT position, finished_at, game_id, board, moves, opening,
           player_id, is_first, outcome, points, rating, deviation, opponent_id
      FROM result_rows WHERE NOT voided AND ${LIVE}`;

// Scores are negated in the indexes, so that the order of a ranking runs one way, and a page is one row comparison.
const STANDINGS = `
  CREATE TABLE standing_rows (
    rating         double precision NOT NULL,
    deviation      double precision NOT NULL,
    volatility     double precision NOT NULL,
    generation     integer NOT NULL,
    rating_tenths  integer NOT NULL,
    points         integer NOT NULL,
    wins           integer NOT NULL,
    draws          integer NOT NULL,
    losses         integer NOT NULL,
    streak         integer NOT NULL,
    best_streak    integer NOT NULL,
    player_id      uuid NOT NULL,
    erased         boolean NOT NULL,
    ranked         boolean NOT NULL,
    PRIMARY KEY (generation, player_id)
  );
  CREATE INDEX standing_rows_by_points ON standing_rows (generation, (-points), player_id) WHERE ranked;
  CREATE INDEX standing_rows_by_wins ON standing_rows (generation, (-wins), player_id) WHERE ranked;
  CREATE INDEX standing_rows_by_rating ON standing_rows (generation, (-rating_tenths), player_id) WHERE ranked;

  CREATE VIEW standings AS
    SELECT player_id, points, wins, draws, losses, streak, best_streak, rating_tenths, deviation
      FROM standing_rows WHERE ranked AND ${LIVE}`;

// How many ranked players have a score, by its value shifted right by 0 bits and by 7. A rank is a short sum of these.
const SCORES = `
  CREATE TABLE score_rows (
    generation  integer NOT NULL,
    shift       integer NOT NULL,
    bucket      integer NOT NULL,
    players     integer NOT NULL,
    sort        text COLLATE "C" NOT NULL,
    PRIMARY KEY (generation, sort, shift, bucket)
  ) WITH (fillfactor = 70);

  CREATE VIEW scores AS SELECT sort, shift, bucket, players FROM score_rows WHERE ${LIVE}`;

export class CreateRankings1798156804000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [RESULTS, STANDINGS, SCORES]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE result_rows, standing_rows, score_rows CASCADE;
      DELETE FROM checkpoints WHERE projection = 'rankings'`);
  }
}
