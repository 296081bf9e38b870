import type { MigrationInterface, QueryRunner } from 'typeorm';

// Only games on the clock have a deadline, so a move in any other still changes no indexed column.
const DEADLINES = `
  ALTER TABLE game_rows ADD counted_from timestamptz(3), ADD deadline timestamptz(3);
  CREATE INDEX game_rows_by_deadline ON game_rows (deadline) WHERE deadline IS NOT NULL;

  CREATE OR REPLACE VIEW games AS
    SELECT id, status, first_player, second_player, created_at, state, counted_from, deadline
      FROM game_rows
     WHERE generation = (SELECT generation FROM checkpoints WHERE projection = 'games' AND state = 'live')`;

// Nothing is known of the time before, so the first beat finds it all to be an outage.
const HEARTBEAT = `
  CREATE TABLE heartbeat (at timestamptz(3) NOT NULL);
  CREATE UNIQUE INDEX heartbeat_is_one_row ON heartbeat ((true));
  INSERT INTO heartbeat VALUES ('epoch');

  CREATE TABLE outages (began_at timestamptz(3) NOT NULL, ended_at timestamptz(3) NOT NULL);
  CREATE INDEX outages_by_end ON outages (ended_at)`;

export class AddDeadlines1798156806000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [DEADLINES, HEARTBEAT]) await runner.query(sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Outages cannot be rebuilt from the log, so they are never dropped.'));
  }
}
