import type { MigrationInterface, QueryRunner } from 'typeorm';

const LIVE = `generation = (SELECT generation FROM checkpoints WHERE projection = 'tournaments' AND state = 'live')`;

export class AddRoundsDue1798156847000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tournament_rows ADD due_at timestamptz;
      CREATE INDEX tournament_rows_by_due_at ON tournament_rows (due_at) WHERE due_at IS NOT NULL;
      CREATE OR REPLACE VIEW tournaments AS SELECT id, status, summary, due_at FROM tournament_rows WHERE ${LIVE}`);
  }

  /** A view cannot lose a column while another depends on it. */
  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW tournaments AS
        SELECT id, status, summary, NULL::timestamptz AS due_at FROM tournament_rows WHERE ${LIVE};
      ALTER TABLE tournament_rows DROP due_at`);
  }
}
