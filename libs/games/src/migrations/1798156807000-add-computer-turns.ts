import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddComputerTurns1798156807000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE game_rows ADD computer_to_move boolean;
      CREATE INDEX game_rows_for_the_computer ON game_rows (generation) WHERE computer_to_move;

      CREATE OR REPLACE VIEW games AS
        SELECT id, status, first_player, second_player, created_at, state, counted_from, deadline, computer_to_move
          FROM game_rows
         WHERE generation = (SELECT generation FROM checkpoints WHERE projection = 'games' AND state = 'live')`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while nodes read it.'));
  }
}
