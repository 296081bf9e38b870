import type { MigrationInterface, QueryRunner } from 'typeorm';

// With its new name, a node of an earlier release cannot move a checkpoint and leave its hash behind.
const ADD_HASH = `
  ALTER TABLE webhooks RENAME position TO reached;
  ALTER TABLE webhooks ADD hash bytea, ADD moved_at timestamptz NOT NULL DEFAULT now();
  UPDATE webhooks SET hash = (SELECT hash FROM events WHERE position = reached)`;

export class HashWebhookCheckpoints1798156826100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(ADD_HASH);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back to an earlier release, restore a backup.'));
  }
}
