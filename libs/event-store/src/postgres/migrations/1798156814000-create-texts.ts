import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateTexts1798156814000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE texts (
        stream   text COLLATE "C" NOT NULL,
        version  integer NOT NULL,
        text     text NOT NULL,
        PRIMARY KEY (stream, version)
      )`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Texts cannot be rebuilt from the log, so they are never dropped.'));
  }
}
