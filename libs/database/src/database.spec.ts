import { describe, expect, it } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { createDatabase, describeOnServer, openDatabase } from '../../../test/support/databases.js';
import { freePort } from '../../../test/support/ports.js';
import { startProxy } from '../../../test/support/proxy.js';
import { poolOf } from './engine.js';
import { CannotOpenDatabase, Database, isUnavailable } from './index.js';
import { requireSuitable } from './requirements.js';

Logger.overrideLogger(false);

class CreateNotes1700000000000 {
  async up(runner) {
    await runner.query('CREATE TABLE notes (n integer); INSERT INTO notes VALUES (1)');
  }
}
const notes = { migrations: [CreateNotes1700000000000] };

describe('a database', () => {
  it('is migrated on opening, and reads a bigint as a number', async () => {
    const database = await openDatabase([notes]);

    expect(await database.query('SELECT count(*) FROM notes')).toEqual([{ count: 1 }]);
  });

  it('that cannot be reached is named, without its password', async () => {
    const port = await freePort();
    const opening = Database.open({ url: `postgres://ola:secret@127.0.0.1:${port}/club`, poolSize: 1 }, []);

    await expect(opening).rejects.toThrow(
      `Cannot use the database at 127.0.0.1:${port}/club: connect ECONNREFUSED 127.0.0.1:${port}.`,
    );
    await expect(opening).rejects.toThrow(CannotOpenDatabase);
    expect(isUnavailable((await opening.catch((error) => error)).cause)).toBe(true);
  });

  it.each([
    [{ version: 14 }, 'it is Postgres 14, and 15 or later is needed'],
    [{ dateStyle: 'SQL, DMY' }, 'its DateStyle is SQL, DMY, and times can only be read as ISO'],
    [{ floatDigits: 0 }, 'its extra_float_digits is 0, and ratings need 1 or more'],
    [{ encoding: 'LATIN1' }, 'its encoding is LATIN1, and names need UTF8'],
  ])('is unsuitable with %j', (facts, reason) => {
    const suitable = { version: 15, encoding: 'UTF8', isolation: 'read committed', dateStyle: 'ISO, MDY' };

    expect(() => requireSuitable({ ...suitable, ...facts })).toThrow(reason);
  });
});

describeOnServer('a Postgres server', () => {
  it('is refused if its transactions would see a stale log', async () => {
    const location = await createDatabase();
    const url = `${location.url}?options=${encodeURIComponent('-c default_transaction_isolation=serializable')}`;

    await expect(Database.open({ ...location, url }, [])).rejects.toThrow(
      'its default_transaction_isolation is serializable, and the log needs read committed: as Fourfold',
    );
  });

  it('limits each transaction, and leaves no setting on the session', async () => {
    const database = await openDatabase([]);
    const limits = `SELECT current_setting('idle_in_transaction_session_timeout') AS idle,
                           current_setting('statement_timeout') AS statement`;

    expect(await database.transaction((manager) => manager.query(limits))).toEqual([
      { idle: '10s', statement: '10s' },
    ]);
    expect(await database.query(limits)).toEqual([{ idle: '0', statement: '0' }]);
  });

  it('gives up on a connection that has gone silent, but not on a slow migration', async () => {
    const wire = await startProxy((await createDatabase()).url);
    class Slow1700000000000 {
      up = (runner) => runner.query('SELECT pg_sleep(1.5)');
    }
    const database = await openDatabase([{ migrations: [Slow1700000000000] }], {
      url: wire.url,
      poolSize: 1,
      silenceMs: 1000,
    });

    wire.swallow('swallowed');

    expect(isUnavailable(await database.query(`SELECT 'swallowed'`).catch((error) => error))).toBe(true);
    expect(await database.query('SELECT 1 AS n')).toEqual([{ n: 1 }]);
  });

  it('tells a lost connection from a faulty query, and carries on after both', async () => {
    const database = await openDatabase([]);
    const failureOf = (sql) => database.transaction((manager) => manager.query(sql)).catch((error) => error);

    expect(isUnavailable(await failureOf('SELECT pg_terminate_backend(pg_backend_pid())'))).toBe(true);
    expect(isUnavailable(await failureOf('SELECT 1 / 0'))).toBe(false);
    expect(await database.query('SELECT 1 AS n')).toEqual([{ n: 1 }]);
  });
});

describeOnServer('a connection that fails just as the pool hands it out', () => {
  it('fails that query, and not the process', async () => {
    const database = await openDatabase([]);
    let failure;
    poolOf(database.dataSource).once('acquire', ({ connection }) =>
      process.nextTick(() => {
        try {
          connection.stream.emit('error', new Error('cut'));
        } catch (uncaught) {
          failure = uncaught;
        }
      }),
    );

    await expect(database.query('SELECT')).rejects.toThrow();

    expect(failure).toBeUndefined();
    expect(await database.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
  });
});
