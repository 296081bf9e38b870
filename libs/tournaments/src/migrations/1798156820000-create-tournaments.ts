import type { MigrationInterface, QueryRunner } from 'typeorm';

const LIVE = `generation = (SELECT generation FROM checkpoints WHERE projection = 'tournaments' AND state = 'live')`;

// A state can have a megabyte, and is written again with each result, so it is not compressed.
const TABLES = `
  CREATE TABLE tournament_rows (
    generation  integer NOT NULL,
    id          uuid NOT NULL,
    status      text COLLATE "C" NOT NULL,
    summary     json NOT NULL,
    state       json NOT NULL,
    PRIMARY KEY (generation, id)
  );
  ALTER TABLE tournament_rows ALTER state SET STORAGE EXTERNAL;

  CREATE TABLE tournament_standing_rows (
    generation        integer NOT NULL,
    tournament_id     uuid NOT NULL,
    player_id         uuid NOT NULL,
    rank              integer NOT NULL,
    score             double precision NOT NULL,
    played            integer NOT NULL,
    wins              integer NOT NULL,
    draws             integer NOT NULL,
    losses            integer NOT NULL,
    buchholz_cut1     double precision NOT NULL,
    buchholz          double precision NOT NULL,
    sonneborn_berger  double precision NOT NULL,
    withdrawn         boolean NOT NULL,
    PRIMARY KEY (generation, tournament_id, player_id)
  );

  CREATE VIEW tournaments AS SELECT id, status, summary FROM tournament_rows WHERE ${LIVE};
  CREATE VIEW tournament_standings AS SELECT * FROM tournament_standing_rows WHERE ${LIVE}`;

// An interface. A later migration may replace it only to add columns at its end.
const REPORTING = `
  CREATE VIEW reporting.tournament_standings AS
    SELECT tournament_id,
           (SELECT text FROM texts WHERE stream = 'tournament-' || tournament_id AND version = 1) AS tournament_name,
           summary ->> 'format' AS format, status, rank, player_id, (SELECT name FROM players WHERE id = player_id) AS name,
           score, played, wins, draws, losses, buchholz_cut1, buchholz, sonneborn_berger, withdrawn
      FROM tournament_standings JOIN tournaments ON id = tournament_id`;

export class CreateTournaments1798156820000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [TABLES, REPORTING]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      `DROP TABLE tournament_rows, tournament_standing_rows CASCADE; DELETE FROM checkpoints WHERE projection = 'tournaments'`,
    );
  }
}
