import { expect, it } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { createDatabase, describeOnServer, holdLock, openDatabase } from '../../../test/support/databases.js';
import { eventually } from '../../../test/support/eventually.js';
import { Database } from './index.js';

Logger.overrideLogger(false);

class CreateNotes1700000000000 {
  up = (runner) =>
    runner.query('CREATE TABLE notes (n integer); INSERT INTO notes VALUES (1); SELECT pg_sleep(0.2)');
}
class Widen1700000000001 {
  up = (runner) => runner.query('ALTER TABLE notes ADD text text');
}
const notes = { migrations: [CreateNotes1700000000000] };

it('refuses a database that a newer release has migrated, and changes nothing in it', async () => {
  class Empty1700000000002 {
    up = (runner) => runner.query('DELETE FROM notes');
  }
  const location = await createDatabase();
  const newer = [notes, { migrations: [Widen1700000000001] }];
  await (await Database.open(location, newer)).close();

  for (const schemas of [[notes], [notes, { migrations: [Empty1700000000002] }]]) {
    await expect(Database.open(location, schemas)).rejects.toThrow(
      /^Cannot use the database .+: a newer release has migrated it \(Widen1700000000001\), so run that release, or restore a backup from before the upgrade\.$/,
    );
  }

  expect(await (await openDatabase(newer, location)).query('TABLE notes')).toEqual([{ n: 1, text: null }]);
});

describeOnServer('a Postgres server', () => {
  it('runs a migration once when several nodes start together', async () => {
    const location = await createDatabase();

    const nodes = await Promise.all([1, 2, 3].map(() => openDatabase([notes], location)));

    expect(await nodes[0].query('SELECT name FROM migrations')).toEqual([
      { name: 'CreateNotes1700000000000' },
    ]);
    expect(await nodes[0].query('SELECT n FROM notes')).toEqual([{ n: 1 }]);
  });

  it('lets go of one migration’s locks before the next, since a dashboard may be reading', async () => {
    class CountLocks1700000000002 {
      up = (runner) =>
        runner.query(
          `CREATE TABLE held AS SELECT mode FROM pg_locks WHERE relation = 'notes'::regclass AND pid = pg_backend_pid()`,
        );
    }
    const location = await createDatabase();
    await openDatabase([notes], location);

    const upgraded = await openDatabase(
      [notes, { migrations: [CountLocks1700000000002, Widen1700000000001] }],
      location,
    );

    expect(await upgraded.query('TABLE held')).toEqual([]);
    expect(await upgraded.query('TABLE notes')).toEqual([{ n: 1, text: null }]);
  });

  it('holds up no reader while a migration waits for a backup, and migrates once that is over', async () => {
    const location = await createDatabase();
    const serving = await openDatabase([notes], location);
    const endBackup = await holdLock(location.url, 'LOCK notes IN ACCESS SHARE MODE');

    const upgraded = openDatabase([notes, { migrations: [Widen1700000000001] }], location);
    await eventually(async () =>
      expect(
        await serving.query(`SELECT mode FROM pg_locks WHERE relation = 'notes'::regclass AND NOT granted`),
      ).toEqual([{ mode: 'AccessExclusiveLock' }]),
    );

    expect(await serving.query('TABLE notes')).toEqual([{ n: 1 }]);
    await endBackup();
    expect(await (await upgraded).query('TABLE notes')).toEqual([{ n: 1, text: null }]);
  });
});
