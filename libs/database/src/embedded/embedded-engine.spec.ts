import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from '../../../../test/support/directories.js';
import { CannotOpenDatabase, Database, isDamage } from '../index.js';
import { POSTGRES_MAJOR } from './durable-pglite.js';
import { tidyIfDue } from './housekeeping.js';

describe('the embedded database', () => {
  const directory = temporaryDirectory();
  let database;

  beforeAll(async () => {
    mkdirSync(join(directory, 'postgres.new'));
    writeFileSync(join(directory, 'postgres.new', 'PG_VERSION'), '19\n');
    database = await Database.open({ directory }, []);
    await database.query('CREATE TABLE notes (text text)');
  });
  afterAll(() => database.close());

  it('starts afresh after a first start that was cut short', () => {
    expect(readdirSync(directory).sort()).toEqual(['lock', 'postgres']);
  });

  it('is the version that it asks of a directory', async () => {
    const [{ server_version_num: version }] = await database.query('SHOW server_version_num');

    expect(version.slice(0, -4)).toBe(POSTGRES_MAJOR);
  });

  // Postgres opens no cluster that differs in any of these. Before PGlite is changed so that this fails, a start must carry
  // such a directory across by itself, and upgrade.spec.ts must show it for each release.
  it('can open the directory of every release, since no start carries one to another version yet', async () => {
    expect(
      await database.query(`
        SELECT current_setting('server_version_num')::integer / 10000 AS major, pg_control_version, catalog_version_no
          FROM pg_control_system()`),
    ).toEqual([{ major: 19, pg_control_version: 1905, catalog_version_no: 202610061 }]);
  });

  it('takes no mistake in a query for damage', async () => {
    for (const sql of ['TABLE nothing', 'SELECT nothing()', 'SELECT nothing FROM notes', `LOAD 'nothing'`])
      expect([sql, await database.query(sql).catch(isDamage)]).toEqual([sql, false]);
  });

  it('refuses a second user of its directory', async () => {
    const second = Database.open({ directory }, []);

    await expect(second).rejects.toThrow(CannotOpenDatabase);
    await expect(second).rejects.toThrow(`The data directory ${directory} is in use by another Fourfold`);
  });

  it('keeps a query out of somebody else’s transaction', async () => {
    let outside;
    const rolledBack = database.transaction(async (manager) => {
      await manager.query(`INSERT INTO notes VALUES ('inside')`);
      outside = database.query(`INSERT INTO notes VALUES ($1)`, ['outside']);
      await manager.query('SELECT 1 / $1', [0]);
    });

    await expect(rolledBack).rejects.toThrow('division by zero');
    await outside;
    expect(await database.query('SELECT text FROM notes')).toEqual([{ text: 'outside' }]);
  });

  it('rolls back the transaction of a connection that died', async () => {
    const cut = database.transaction(async (manager) => {
      await manager.query(`INSERT INTO notes VALUES ('lost')`);
      (await manager.queryRunner.connect()).connection.stream.destroy();
      await manager.query('SELECT 1');
    });

    await expect(cut).rejects.toThrow('Connection terminated');
    expect(await database.query(`SELECT text FROM notes WHERE text = 'lost'`)).toEqual([]);
  });

  it('sets no idle timeout, which would hang it', async () => {
    const shown = await database.transaction((manager) =>
      manager.query('SHOW idle_in_transaction_session_timeout'),
    );

    expect(shown).toEqual([{ idle_in_transaction_session_timeout: '0' }]);
  });

  it('leaves the main thread free while a query runs', async () => {
    const order = [];
    const query = database
      .query('SELECT count(*) FROM generate_series(1, 2000000)')
      .then(() => order.push('query'));
    setTimeout(() => order.push('timer'), 10);

    await query;
    expect(order).toEqual(['timer', 'query']);
  });

  it('takes a checkpoint once enough has been written, and not before', async () => {
    const lastCheckpoint = async () => {
      await tidyIfDue(database.dataSource);
      return database.query('SELECT redo_lsn FROM pg_control_checkpoint()');
    };
    const before = await database.query('SELECT redo_lsn FROM pg_control_checkpoint()');
    expect(await lastCheckpoint()).toEqual(before);

    await database.query(`INSERT INTO notes SELECT repeat('x', 1000) FROM generate_series(1, 35000)`);

    expect(await lastCheckpoint()).not.toEqual(before);
  });

  it('tidies the tables that have changed much, and spends no time on the others', async () => {
    const tidied = async () => {
      await database.query(
        `SELECT pg_logical_emit_message(true, '', repeat('x', 33 << 20)), pg_stat_force_next_flush()`,
      );
      await tidyIfDue(database.dataSource);
      return database.query(
        `SELECT vacuum_count, analyze_count FROM pg_stat_user_tables WHERE relname = 'many'`,
      );
    };
    await database.query('CREATE TABLE many AS SELECT generate_series(1, 5000) AS number');
    expect(await tidied()).toEqual([{ vacuum_count: 1, analyze_count: 1 }]);

    await database.query('DELETE FROM many WHERE number <= 100');
    expect(await tidied()).toEqual([{ vacuum_count: 1, analyze_count: 1 }]);

    await database.query('DELETE FROM many WHERE number <= 2000');
    expect(await tidied()).toEqual([{ vacuum_count: 2, analyze_count: 2 }]);
  });

  it('has its data when it is opened again', async () => {
    await database.close();
    database = await Database.open({ directory }, []);

    expect(await database.query(`SELECT count(*) FROM notes WHERE text = 'outside'`)).toEqual([{ count: 1 }]);
  });
});

it('leaves alone a directory that another major version of Postgres wrote', async () => {
  const directory = temporaryDirectory();
  mkdirSync(join(directory, 'postgres'));
  writeFileSync(join(directory, 'postgres', 'PG_VERSION'), '17\n');

  await expect(Database.open({ directory }, [])).rejects.toThrow(
    `Cannot use the database in ${directory}: it was written by Postgres 17, and this Fourfold embeds 19. ` +
      'Run `fourfold export FILE` with the release that wrote it, and then `fourfold restore FILE` with this one.',
  );
  expect(existsSync(join(directory, 'postgres', 'base'))).toBe(false);
});

it('says so when the directory cannot be made', async () => {
  const file = join(temporaryDirectory(), 'file');
  writeFileSync(file, '');

  await expect(Database.open({ directory: join(file, 'data') }, [])).rejects.toThrow(
    `Cannot use the database in ${join(file, 'data')}: ENOTDIR`,
  );
});
