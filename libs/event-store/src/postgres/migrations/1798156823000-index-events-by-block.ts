import type { MigrationInterface, QueryRunner } from 'typeorm';

// With a block of positions in place of the position, many entries are equal, and Postgres stores such a key once.
// The drop takes the stronger lock, so it comes first. Taken later, that would deadlock with a waiting append.
const BY_BLOCK = `
  DROP INDEX events_by_type, events_by_actor;
  CREATE INDEX events_by_type_and_block ON events (lower(type), (position >> 10));
  CREATE INDEX events_by_actor_and_block ON events (actor, (position >> 14))`;

const BY_POSITION = `
  CREATE INDEX events_by_type ON events (lower(type), position);
  CREATE INDEX events_by_actor ON events (actor, position);
  DROP INDEX events_by_type_and_block, events_by_actor_and_block`;

export class IndexEventsByBlock1798156823000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(BY_BLOCK);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(BY_POSITION);
  }
}
