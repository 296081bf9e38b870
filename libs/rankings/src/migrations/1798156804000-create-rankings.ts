import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateStandings1798156804000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE result_rows (
        generation  integer NOT NULL,
        game_id     uuid NOT NULL,
        red         uuid NOT NULL,
        green       uuid NOT NULL,
        winner      text,
        PRIMARY KEY (generation, game_id)
      );

      CREATE TABLE standing_rows (
        generation  integer NOT NULL,
        player_id   uuid NOT NULL,
        points      integer NOT NULL,
        wins        integer NOT NULL,
        draws       integer NOT NULL,
        losses      integer NOT NULL,
        erased      boolean NOT NULL DEFAULT false,
        PRIMARY KEY (generation, player_id)
      ) WITH (fillfactor = 80);

      CREATE VIEW standings AS
        SELECT rank() OVER (ORDER BY points DESC) AS rank,
               player_id, points, wins + draws + losses AS played, wins, draws, losses
          FROM standing_rows
         WHERE wins + draws + losses > 0 AND NOT erased
           AND generation = (SELECT generation FROM checkpoints WHERE projection = 'rankings' AND state = 'live')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      `DROP TABLE result_rows, standing_rows CASCADE; DELETE FROM checkpoints WHERE projection = 'rankings'`,
    );
  }
}
