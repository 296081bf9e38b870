import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateCheckpoints1798156801000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE checkpoints (
        projection    text NOT NULL,
        generation    integer NOT NULL,
        code_version  integer NOT NULL,
        position      bigint NOT NULL DEFAULT 0,
        state         text NOT NULL CHECK (state IN ('building', 'live', 'retired', 'scratch')),
        touched_at    timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (projection, generation)
      );
      CREATE UNIQUE INDEX checkpoints_one_of_each ON checkpoints (projection, state) WHERE state IN ('building', 'live')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE checkpoints');
  }
}
