import type { MigrationInterface, QueryRunner } from 'typeorm';

// No earlier game has a tournament, so no rebuild is needed.
const TOURNAMENT_IDS = `
  -- Only for its lock, which readers take before the table's. The other order would deadlock with them.
  ALTER VIEW games RESET (security_barrier);

  ALTER TABLE game_rows ADD tournament_id uuid;
  CREATE INDEX game_rows_by_tournament ON game_rows (tournament_id, generation, created_at, id) WHERE tournament_id IS NOT NULL;

  CREATE OR REPLACE VIEW games AS
    SELECT id, status, first_player, second_player, created_at, state, counted_from, deadline, computer_to_move,
           finished_at, voided, tournament_id
      FROM game_rows
     WHERE generation = (SELECT generation FROM checkpoints WHERE projection = 'games' AND state = 'live')`;

export class AddTournamentIds1798156819000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TOURNAMENT_IDS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while nodes read it.'));
  }
}
