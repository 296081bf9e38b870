import type { MigrationInterface, QueryRunner } from 'typeorm';

// They have no primary key, and Postgres refuses to update or delete in a published table whose rows it cannot name.
const identify = (how: string): string => `
  ALTER TABLE rated_games REPLICA IDENTITY ${how};
  ALTER TABLE rated_up_to REPLICA IDENTITY ${how}`;

export class IdentifyRatedRows1798156874000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(identify('FULL'));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(identify('DEFAULT'));
  }
}
