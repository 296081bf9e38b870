import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLE = `
  CREATE TABLE tournament_pairing_rows (
    generation     integer NOT NULL,
    tournament_id  uuid NOT NULL,
    id             integer NOT NULL,
    round          integer NOT NULL,
    board          integer NOT NULL,
    first_id       uuid NOT NULL,
    second_id      uuid,
    first_score    double precision,
    second_score   double precision,
    forfeit        boolean NOT NULL,
    finished       boolean NOT NULL,
    winner         text,
    PRIMARY KEY (generation, tournament_id, id)
  )`;

// An interface. A later migration may replace it only to add columns at its end.
const REPORTING = `
  CREATE VIEW reporting.pairings AS
    SELECT tournament_id,
           (SELECT text FROM texts WHERE stream = 'tournament-' || tournament_id AND version = 1) AS tournament_name,
           id AS pairing_id, round, board,
           first_id AS first_player_id, (SELECT name FROM players WHERE players.id = first_id) AS first_player_name,
           second_id AS second_player_id, (SELECT name FROM players WHERE players.id = second_id) AS second_player_name,
           first_score, second_score, forfeit, finished, winner
      FROM tournament_pairing_rows
     WHERE generation = (SELECT generation FROM checkpoints WHERE projection = 'tournaments' AND state = 'live')`;

export class ReportPairings1798156873000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [TABLE, REPORTING]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tournament_pairing_rows CASCADE');
  }
}
