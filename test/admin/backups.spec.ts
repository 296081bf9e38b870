import { beforeAll, describe, expect, it } from '@jest/globals';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { createDatabase } from '../support/databases.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { IS_POSIX } from '../support/platform.js';
import { startReceiver } from '../support/receiver.js';
import { environmentFor, FIRST_WINS, refusal, startService } from '../support/service.js';

const SETTINGS = { FOURFOLD_BACKUPS_KEPT: '2', FOURFOLD_WEBHOOK_PRIVATE: 'on' };

const start = (directory) => startService({ location: { directory }, ...SETTINGS });
const fourfold = (directory, ...args) =>
  command(args, { ...environmentFor({ directory }), ...SETTINGS }).ended;
const listed = async ({ admin }) => (await admin.backups()).items;

/** As if it had been made that much earlier. */
function age({ file, madeAt }, hours) {
  const earlier = new Date(Date.parse(madeAt) - hours * 3_600_000).toISOString();
  writeFileSync(file, gzipSync(String(gunzipSync(readFileSync(file))).replace(madeAt, earlier)));
}

describe('backups', () => {
  let club, directory;

  beforeAll(async () => (club = await start((directory = dataDirectory()))));

  it('are made at a start that finds none from the last day, but not of an empty club', async () => {
    await club.register();
    expect(await listed(club)).toEqual([]);

    club = await club.restart();
    await eventually(async () => expect(await listed(club)).toHaveLength(1));
    const [first] = await listed(club);
    expect(first).toEqual({
      file: expect.stringContaining(join(directory, 'backups')),
      madeAt: expect.any(String),
      head: await club.admin.head(),
      bytes: statSync(first.file).size,
    });
    if (IS_POSIX)
      expect([first.file, dirname(first.file)].map((path) => statSync(path).mode & 0o777)).toEqual([
        0o600, 0o700,
      ]);

    club = await club.restart(() => age(first, 25));
    await eventually(async () => expect(await listed(club)).toHaveLength(2));
  });

  it('are made on request, and then the oldest goes, but no file of another log', async () => {
    const [second] = await listed(club);
    const foreign = join(directory, 'backups', 'fourfold-of-another-log.ndjson.gz');
    writeFileSync(
      foreign,
      gzipSync(String(gunzipSync(readFileSync(second.file))).replace(second.head.hash, 'f'.repeat(64))),
    );
    age({ ...second, file: foreign }, 100);
    await club.register();

    const made = await club.admin.makeBackup();

    expect((await listed(club)).map(({ file }) => file)).toEqual([made.file, second.file, foreign]);
    rmSync(foreign);
  });

  it('that fail show in health, metrics and the list, and cost no earlier one', async () => {
    const before = await listed(club);
    club = await club.restart(({ database }) =>
      database.query(`CREATE TABLE lost AS TABLE players; DELETE FROM players`),
    );

    expect(await refusal(club.admin.makeBackup())).toBe('424 backup-failed');

    expect(await club.admin.backups()).toMatchObject({
      items: before,
      failure: expect.stringContaining('no row'),
    });
    expect(await club.anyone.readiness()).toMatchObject({ status: 'degraded', backups: 'failing' });
    expect(await scrape(club.url)).toMatchObject({
      fourfold_backup_failing: 1,
      fourfold_backup_timestamp_seconds: Date.parse(before[0].madeAt) / 1000,
    });
    expect(readdirSync(join(directory, 'backups')).filter((name) => name.includes('.gz'))).toHaveLength(2);
  });

  it('are off with none to keep', async () => {
    club = await club.restart(undefined, { FOURFOLD_BACKUPS_KEPT: '0' });

    expect(await refusal(club.admin.makeBackup())).toBe('404 not-found');
    expect(await club.admin.backups()).toMatchObject({ folder: null, items: [] });
    expect(await club.anyone.readiness()).toMatchObject({ status: 'ok', backups: 'off' });
  });
});

describe('after a backup', () => {
  let directory, backup, receiver, people, keys, webhooks, verifierKey, game, lastHead;

  beforeAll(async () => {
    const club = await start((directory = dataDirectory()));
    const { admin } = club;
    receiver = await startReceiver();
    people = {};
    for (const name of ['Kept', 'Erased', 'Suspended', 'Robbed', 'Forgiven', 'Careful'])
      people[name] = await club.register(name);
    keys = [await admin.createKey('Kept', 'auditor'), await admin.createKey('Revoked', 'admin')];
    game = await club.play(people.Kept, people.Robbed, FIRST_WINS);
    await admin.voidGame(game.id, 'other', { note: 'An indiscreet note' });
    webhooks = [
      await admin.createWebhook({ url: receiver.url, format: 'discord' }),
      await admin.createWebhook({ url: `${receiver.url}/gone` }),
    ];
    await admin.suspend(people.Forgiven.id);
    people.Careful.token = (await admin.replaceToken(people.Careful.id)).token;
    verifierKey = (await club.request('GET /v1/checkpoint/key')).body;
    backup = await admin.makeBackup();

    await admin.erase(people.Erased.id);
    await admin.suspend(people.Suspended.id);
    await admin.reinstate(people.Forgiven.id);
    await admin.replaceToken(people.Robbed.id);
    await admin.revokeKey(keys[1].id);
    await admin.eraseNote((await admin.audit(game.id)).items.at(-1).position);
    await admin.deleteWebhook(webhooks[1].id);
    await admin.erase((await club.register('Latecomer')).id);
    lastHead = await admin.head();
    await club.stop();
  });

  async function expectAllStillShutOut({ admin, anyone }) {
    const asPlayer = (name) => refusal(anyone.withToken(people[name].token).createGame());
    expect(await Promise.all(Object.keys(people).map(asPlayer))).toEqual([
      'accepted',
      '401 unauthenticated',
      '403 suspended',
      '401 unauthenticated',
      'accepted',
      'accepted',
    ]);
    expect(await admin.player(people.Erased.id)).toMatchObject({ status: 'erased', name: null });
    expect(await Promise.all(keys.map(({ token }) => refusal(anyone.asAdmin(token).head())))).toEqual([
      'accepted',
      '401 unauthenticated',
    ]);
    expect((await admin.audit(game.id)).items.at(-1).note).toBeNull();
    expect((await verified(admin, backup.head)).findings).toEqual([]);
  }

  it('the list beside it has ids, and no name or note', () => {
    const list = readFileSync(join(directory, 'backups', 'shut-out.ndjson'), 'utf8');

    expect(list).toContain(people.Erased.id);
    expect(list).not.toMatch(/"Erased"|Latecomer|indiscreet/);
  });

  it('import shuts out the same, and says what it could not bring', async () => {
    const location = await createDatabase({ isMigrated: true });

    const { code, stderr } = await command(['import', backup.file], environmentFor(location)).ended;

    expect([code, stderr]).toEqual([0, expect.stringMatching(/1 webhook[^]*signing key/)]);
    await expectAllStillShutOut(await startService({ location }));
  });

  it('restore refuses a damaged backup, and changes nothing', async () => {
    const damaged = join(temporaryDirectory(), basename(backup.file));
    writeFileSync(damaged, readFileSync(backup.file).subarray(0, -20));
    const before = readdirSync(directory);

    expect(await fourfold(directory, 'restore', damaged)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cut or damaged[^]*Nothing was restored/),
    });
    expect(readdirSync(directory)).toEqual(before);
  });

  it('restore keeps the old store, says what came later, and brings back nobody who was shut out since', async () => {
    const { code, stdout } = await fourfold(directory, 'restore');

    expect([code, stdout]).toEqual([0, expect.stringContaining(backup.file)]);
    expect(stdout).toContain(`${lastHead.position - backup.head.position} events came after it`);
    expect(stdout).toMatch(/need a new token.*Robbed/);
    expect(existsSync(join(/is in (\S+)\./.exec(stdout)[1], 'postgres', 'PG_VERSION'))).toBe(true);

    const club = await start(directory);
    await expectAllStillShutOut(club);
    expect(await fourfold(directory, 'restore')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('in use'),
    });
    await club.stop();
  });

  it('a copy of the folder restores on another machine, with the signing key and the webhooks', async () => {
    const [copy, elsewhere] = [temporaryDirectory(), join(temporaryDirectory(), 'new')];
    cpSync(join(directory, 'backups'), copy, { recursive: true });
    renameSync(join(directory, 'backups'), join(directory, 'gone'));

    expect(await fourfold(elsewhere, 'restore', join(copy, basename(backup.file)))).toMatchObject({
      code: 0,
    });

    const club = await start(elsewhere);
    await expectAllStillShutOut(club);
    expect((await club.request('GET /v1/checkpoint/key')).body).toEqual(verifierKey);
    await club.admin.unvoidGame(game.id);
    await eventually(() =>
      expect(receiver.calls.map(({ message }) => message.content)).toEqual([
        expect.stringMatching(/: An admin restored the result\.$/),
      ]),
    );
    expect(receiver.verified(webhooks[0].secret)).toHaveLength(1);
    expect((await club.admin.webhooks()).items).toMatchObject([{ id: webhooks[0].id, format: 'discord' }]);
  });

  it('restore says so if there is no backup', async () => {
    expect(await fourfold(directory, 'restore')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^There is no backup in \S+backups\./),
    });
  });
});
