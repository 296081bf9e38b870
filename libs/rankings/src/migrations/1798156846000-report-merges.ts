import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReportMerges1798156846000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW reporting.players AS
        SELECT id AS player_id, name, status, registered_at, merged_into FROM players`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A view cannot lose a column while dashboards read it.'));
  }
}
