import { expect, it, jest } from '@jest/globals';
import fs from 'node:fs';
import { join } from 'node:path';
import { dataDirectory, temporaryDirectory } from '../../../../test/support/directories.js';
import { openDurablePGlite } from './durable-pglite.js';

it('syncs the write-ahead log to disk at each commit', async () => {
  const cluster = join(dataDirectory(), 'postgres');
  const pglite = await openDurablePGlite(cluster);
  await pglite.exec('CREATE TABLE notes (n integer)');
  const [{ name }] = (await pglite.query('SELECT pg_walfile_name(pg_current_wal_lsn()) AS name')).rows;
  const fsync = jest.spyOn(fs, 'fsyncSync');

  for (const n of [1, 2, 3]) await pglite.query('INSERT INTO notes VALUES ($1)', [n]);

  const wal = fs.statSync(join(cluster, 'pg_wal', name)).ino;
  expect(fsync.mock.calls.map(([descriptor]) => fs.fstatSync(descriptor).ino)).toEqual([wal, wal, wal]);
  await pglite.close();
});

it('syncs every file at a start only after a crash, and otherwise those that a start writes', async () => {
  const [stopped, crashed] = [join(dataDirectory(), 'postgres'), join(temporaryDirectory(), 'postgres')];
  const running = await openDurablePGlite(stopped);
  fs.cpSync(stopped, crashed, { recursive: true });
  await running.close();

  async function syncedAtStart(cluster) {
    const synced = new Set();
    const fsync = jest
      .spyOn(fs, 'fsyncSync')
      .mockImplementation((file) => synced.add(fs.fstatSync(file).ino));
    const pglite = await openDurablePGlite(cluster);
    fsync.mockRestore();
    const files = ['global/pg_control', 'pg_wal', 'base/1/PG_VERSION'].filter((file) =>
      synced.has(fs.statSync(join(cluster, file)).ino),
    );
    await pglite.close();
    return files;
  }

  expect(await syncedAtStart(stopped)).toEqual(['global/pg_control']);
  expect(await syncedAtStart(crashed)).toEqual(['global/pg_control', 'pg_wal', 'base/1/PG_VERSION']);
});

it('has the files of a crashed cluster on disk before recovery says anything in the control file', async () => {
  const [original, crashed] = [join(dataDirectory(), 'postgres'), join(temporaryDirectory(), 'postgres')];
  const running = await openDurablePGlite(original);
  await running.exec('CREATE TABLE notes AS SELECT 1 AS n');
  const [{ path }] = (await running.query(`SELECT pg_relation_filepath('notes') AS path`)).rows;
  fs.cpSync(original, crashed, { recursive: true });
  await running.close();
  const controlFile = () => fs.readFileSync(join(crashed, 'global/pg_control'), 'hex');
  const [atCrash, atSyncsOfTable] = [controlFile(), new Set()];
  const fsync = jest.spyOn(fs, 'fsyncSync').mockImplementation((file) => {
    if (fs.fstatSync(file).ino === fs.statSync(join(crashed, path)).ino) atSyncsOfTable.add(controlFile());
  });

  const recovered = await openDurablePGlite(crashed);
  fsync.mockRestore();

  // Once as the crash left it, and once with the rows that recovery wrote, before the checkpoint that ends it.
  expect([...atSyncsOfTable].map((text) => [text === atCrash, text === controlFile()])).toEqual([
    [true, false],
    [false, false],
  ]);
  expect((await recovered.query('TABLE notes')).rows).toEqual([{ n: 1 }]);
  await recovered.close();
});
