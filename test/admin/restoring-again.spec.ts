import { beforeAll, expect, it } from '@jest/globals';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, environmentFor, refusal, startService } from '../support/service.js';

// Each test goes on from the one before it.

const SETTINGS = { FOURFOLD_BACKUPS_KEPT: '7' };

let directory, club, ann, bob, game, older, newer;

const start = (changes) => startService({ location: { directory }, ...SETTINGS, ...changes });
const restore = (...args) =>
  command(['restore', ...args], { ...environmentFor({ directory }), ...SETTINGS }).ended;
const ownList = () => readFileSync(join(directory, 'shut-out.ndjson'), 'utf8');

beforeAll(async () => {
  directory = dataDirectory();
  club = await start();
  [ann, bob] = [await club.register('Ann'), await club.register('Bob')];
  older = await club.admin.makeBackup();
  await club.admin.suspend(ann.id);
  await club.admin.reinstate(ann.id);
  game = await club.play(ann, bob, [4, 4]);
  newer = await club.admin.makeBackup();
});

it.each([
  ['the cards', 'is no export', () => join(temporaryDirectory(), 'links.csv'), 'name,link\n'],
  ['a backup', 'is a backup', () => newer.file, ''],
])('export does not write over %s', async (_, why, locate, text) => {
  const file = locate();
  if (text) writeFileSync(file, text);
  const before = readFileSync(file);

  expect(
    await command(['export', file, '--url', club.url], { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN }).ended,
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(why),
  });
  expect(readFileSync(file)).toEqual(before);
});

it('after an older backup was tried, restore asks which one is meant', async () => {
  await club.stop();
  expect(await restore(older.file)).toMatchObject({ code: 0 });
  club = await start();
  await club.admin.suspend(bob.id);
  await club.admin.reinstate(bob.id);
  await club.admin.makeBackup();
  await club.stop();

  expect(await restore()).toMatchObject({ code: 1, stderr: expect.stringContaining(newer.file) });
});

it('the newer one then costs nobody a game for a suspension that is over, and claims no count of later events', async () => {
  expect(await restore(newer.file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('What came after it is not known.'),
  });

  club = await start({ FOURFOLD_BACKUPS_KEPT: '0' });
  expect((await club.anyone.game(game.id)).status).toBe('playing');
});

it('an erasure is listed before its reply, also with backups off, and holds with no list beside the backups', async () => {
  await club.admin.erase(ann.id);
  expect(ownList()).toContain('PlayerErased');
  await club.stop();
  rmSync(join(directory, 'backups', 'shut-out.ndjson'));

  expect(await restore(newer.file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 later change'),
  });

  club = await start();
  expect(await refusal(club.anyone.withToken(ann.token).me())).toBe('401 unauthenticated');
});

it('a start finishes what an import that was cut off had yet to repeat, before it serves', async () => {
  const entry = {
    stream: `player-${bob.id}`,
    version: 9,
    type: 'PlayerErased',
    data: {},
    at: '2999',
    hash: 'ab',
  };

  club = await club.restart(({ database }) =>
    database.query(`INSERT INTO pending_shut_outs VALUES ('ab', $1)`, [entry]),
  );

  expect(await club.admin.player(bob.id)).toMatchObject({ status: 'erased' });
  expect((await verified(club.admin)).findings).toEqual([]);
});

it('a folder on a disk that is gone is not made anew on this one', async () => {
  club = await club.restart(undefined, {
    FOURFOLD_BACKUP_DIR: join(temporaryDirectory(), 'unplugged', 'backups'),
  });

  expect(await refusal(club.admin.makeBackup())).toBe('424 backup-failed');
});

it('enrolling again after a restore names the card that went with the database', async () => {
  const [roster, cards] = ['roster.txt', 'links.csv'].map((name) => join(temporaryDirectory(), name));
  const enrol = () =>
    command(['enrol', roster, '--out', cards, '--url', club.url], {
      FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
      FOURFOLD_DATA_DIR: directory,
    }).ended;
  writeFileSync(roster, 'Eve\n');
  await enrol();
  await club.stop();
  await restore(newer.file);
  club = await start();

  expect(await enrol()).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Line 2 of \S+ is no card here/),
  });
});

it('a restore brings back no card that was replaced since, no link that was used, and no shared token', async () => {
  const location = { directory: dataDirectory() };
  const before = await start({ location });
  const {
    items: [replaced, reissued, used],
  } = await before.admin.enrol(['Replaced', 'Reissued', 'Used']);
  const atSchool = await before.anyone.signInWithCode(used.code, undefined, { shared: true });
  await before.admin.makeBackup();
  await before.admin.issueCards([replaced.id]);
  await before.admin.replaceToken(reissued.id);
  await before.anyone.signInWithLink(used.linkSecret);
  await before.stop();

  const { stdout } = await command(['restore'], { ...environmentFor(location), ...SETTINGS }).ended;

  const { anyone, admin } = await start({ location });
  const ended = [
    anyone.signInWithCode(replaced.code),
    anyone.signInWithCode(reissued.code),
    anyone.signInWithLink(used.linkSecret),
    anyone.withToken(atSchool.token).me(),
  ];
  expect(await Promise.all(ended.map(refusal))).toEqual(Array(4).fill('401 unauthenticated'));
  expect((await anyone.signInWithCode(used.code)).id).toBe(used.id);
  expect(/need a new token.*: (.*)\./.exec(stdout)[1].split(', ').sort()).toEqual(['Reissued', 'Replaced']);
  expect((await verified(admin)).findings).toEqual([]);
});
