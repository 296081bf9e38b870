import type { MigrationInterface, QueryRunner } from 'typeorm';

// `due_at` is when a node may next take the row: after a wait, or once a `claim` has lapsed. NULL disables it.
const WEBHOOKS = `
  CREATE TABLE webhooks (
    id          uuid PRIMARY KEY,
    url         text NOT NULL,
    secret      text NOT NULL,
    types       text[] NOT NULL,
    position    bigint NOT NULL,
    failures    integer NOT NULL DEFAULT 0,
    last_error  text,
    due_at      timestamptz DEFAULT '-infinity',
    claim       uuid
  )`;

export class CreateWebhooks1798156821000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(WEBHOOKS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE webhooks');
  }
}
