import type { MigrationInterface, QueryRunner } from 'typeorm';

// With its new name, a node of an earlier release cannot move a checkpoint and leave its hash behind. One that is beyond
// the end of the log gets no hash, and so counts as lost.
const addHash = (table: string): string => `
  ALTER TABLE ${table} RENAME position TO reached;
  ALTER TABLE ${table} ADD hash bytea;
  UPDATE ${table} SET hash = (SELECT hash FROM events WHERE position = reached)`;

export class HashCheckpoints1798156826000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of ['checkpoints', 'reactors']) await runner.query(addHash(table));
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back to an earlier release, restore a backup.'));
  }
}
