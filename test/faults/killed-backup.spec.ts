import { beforeAll, expect, it } from '@jest/globals';
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { verified } from '../support/admin.js';
import { dataDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { fourfold, serve } from '../support/processes.js';
import { connectTo, environmentFor, FIRST_WINS, refusal } from '../support/service.js';

let directory, environment, good, goodBytes, erased;

async function start() {
  const node = await serve(environment);
  return { ...node, ...(await connectTo(node.url)) };
}

/** More closely than `eventually` looks, since some steps are short. */
async function until(hasHappened) {
  while (!hasHappened()) await sleep(1);
}

const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

async function expectToRestore() {
  expect(readFileSync(good.file)).toEqual(goodBytes);
  expect(await fourfold(['restore', good.file], environment).ended).toMatchObject({ code: 0, stderr: '' });

  const { admin, anyone, kill } = await start();
  expect((await verified(admin, good.head)).findings).toEqual([]);
  expect(await refusal(anyone.withToken(erased.token).me())).toBe('401 unauthenticated');
  await kill('SIGTERM');
}

beforeAll(async () => {
  directory = dataDirectory();
  environment = { ...environmentFor({ directory }), FOURFOLD_BACKUPS_KEPT: '1' };
  const club = await start();
  erased = await club.register();
  await club.play(erased, await club.register(), FIRST_WINS);
  // Enough for a backup to take a while.
  for (const batch of [1, 2, 3])
    await club.admin.enrol(Array.from({ length: 1000 }, (_, index) => `Pupil ${batch} ${index}`));
  good = await club.admin.makeBackup();
  goodBytes = readFileSync(good.file);
  await club.admin.erase(erased.id);
  await eventually(() =>
    expect(readFileSync(join(directory, 'backups', 'shut-out.ndjson'), 'utf8')).toContain(erased.id),
  );

  const partial = join(directory, 'backups', 'backup.partial');
  const cutOff = club.admin.makeBackup().catch((error) => error);
  await until(() => sizeOf(partial) > 10_000);
  await club.kill('SIGKILL');
  await cutOff;
  expect(existsSync(partial)).toBe(true);
}, 120_000);

it('a server that is killed during a backup lists no half of one, and keeps the last good one', async () => {
  const { admin, kill } = await start();
  expect((await admin.backups()).items).toEqual([good]);
  await kill('SIGTERM');

  await expectToRestore();
}, 120_000);

it.each([
  ['as it begins', () => existsSync(join(directory, 'restoring'))],
  [
    'once it has a database to fill',
    () => existsSync(join(directory, 'restoring', 'postgres', 'postmaster.pid')),
  ],
])(
  'a restore that is killed %s leaves the old store as it was, and can be run again',
  async (_, isThere) => {
    const setAside = () => readdirSync(directory).filter((name) => name.startsWith('set-aside'));
    const before = setAside();
    const restoring = fourfold(['restore', good.file], environment);
    await until(isThere);
    expect((await restoring.kill('SIGKILL')).code).toBeNull();

    const { admin, kill } = await start();
    expect([setAside(), (await verified(admin)).findings]).toEqual([before, []]);
    await kill('SIGTERM');
    await expectToRestore();
  },
  120_000,
);

it('a restore that is killed between its two renames leaves no club to start, and can be run again', async () => {
  // No signal can be timed to fall there.
  renameSync(join(directory, 'postgres'), join(directory, 'set-aside-postgres'));

  expect(await fourfold(['serve'], environment).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('fourfold restore'),
  });
  await expectToRestore();
}, 120_000);
