import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateGames1798156803000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A move changes no indexed column, so with room left on its page the update touches no index.
    // Only the primary key begins with the generation. The planner takes a new generation for empty, so to find one
    // game it would as soon walk through any other index that did.
    await runner.query(`
      CREATE TABLE game_rows (
        created_at     timestamptz(3) NOT NULL,
        generation     integer NOT NULL,
        id             uuid NOT NULL,
        first_player   uuid NOT NULL,
        second_player  uuid,
        status         text COLLATE "C" NOT NULL,
        state          json NOT NULL,
        PRIMARY KEY (generation, id)
      ) WITH (fillfactor = 70);

      CREATE INDEX game_rows_newest ON game_rows (created_at, id);
      CREATE INDEX game_rows_by_status ON game_rows (status, generation, created_at, id);
      CREATE INDEX game_rows_by_first_player ON game_rows (first_player, generation, created_at, id);
      CREATE INDEX game_rows_by_second_player ON game_rows (second_player, generation, created_at, id);

      CREATE VIEW games AS
        SELECT id, status, first_player, second_player, created_at, state
          FROM game_rows
         WHERE generation = (SELECT generation FROM checkpoints WHERE projection = 'games' AND state = 'live')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE game_rows CASCADE; DELETE FROM checkpoints WHERE projection = 'games'`);
  }
}
