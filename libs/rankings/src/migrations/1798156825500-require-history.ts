import type { MigrationInterface, QueryRunner } from 'typeorm';

const LIVE = `generation = (SELECT generation FROM live_rankings)`;

const revised = (column: string): string => `
  coalesce((SELECT ${column}s[array_position(positions, result.position)] / 10.0::double precision
              FROM revision_rows
             WHERE generation = result.generation AND player_id = result.player_id AND first_position <= result.position
             ORDER BY first_position DESC LIMIT 1), ${column}) AS ${column}`;

// A view cannot lose a column, and dropping `live_rankings` would take the reporting views with it, and their grants.
// So the views that read it are turned to a new one first. Only `played_days` changes in what it selects.
const VIEWS = `
  ALTER VIEW live_rankings RENAME TO former_live_rankings;

  CREATE VIEW live_rankings AS
    SELECT generation, position FROM checkpoints WHERE projection = 'rankings' AND state = 'live';

  CREATE OR REPLACE VIEW played_days AS
    SELECT board, day, games::bigint, changed_at FROM day_rows WHERE games > 0 AND ${LIVE};

  CREATE OR REPLACE VIEW results AS
    SELECT position, finished_at, game_id, board, moves, opening, player_id, is_first, outcome, points,
           ${revised('rating')}, ${revised('deviation')}, opponent_id, reason
      FROM result_rows AS result WHERE NOT voided AND ${LIVE};

  CREATE OR REPLACE VIEW standings AS
    SELECT player_id, points, wins, draws, losses, streak, best_streak, rating_tenths, deviation, suspended
      FROM standing_rows WHERE ranked AND ${LIVE};

  DROP VIEW former_live_rankings`;

export class RequireHistory1798156825500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(VIEWS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('An upgrade is undone by restoring a backup.'));
  }
}
