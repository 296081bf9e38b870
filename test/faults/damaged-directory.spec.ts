import { beforeAll, describe, expect, it } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { caughtUp, verified } from '../support/admin.js';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { DAMAGES, filesOf } from '../support/damage.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { openStore } from '../support/event-store.js';
import { owner } from '../support/local-postgres.js';
import { freePort } from '../support/ports.js';
import { fourfold, fromRoot, serve } from '../support/processes.js';
import { connectTo, environmentFor, FIRST_WINS, startService } from '../support/service.js';

const REMEDY = 'With the service stopped, run `fourfold restore` to bring back the newest backup.';

const WITH_BACKUPS = { FOURFOLD_BACKUPS_KEPT: '1' };

let sound, files, head, goodExport;

beforeAll(async () => {
  sound = dataDirectory();
  const club = await startService({ location: { directory: sound }, ...WITH_BACKUPS });
  const players = [];
  while (players.length < 200) players.push(await club.register());
  for (let game = 0; game < 12; game++) await club.play(players[game], players[game + 1], FIRST_WINS);
  await caughtUp(club.admin);
  ({ head } = await club.admin.makeBackup());
  await club.stop();

  goodExport = join(temporaryDirectory(), 'club.ndjson.gz');
  expect(await run(['export', goodExport], sound)).toMatchObject({ code: 0 });
  const store = await openStore({ directory: sound });
  files = await filesOf(store.database);
  await store.close();
});
cleanUpAfterEachTest();

/** A command that finds no server, and starts its own. */
async function run(args, directory, environment) {
  return fourfold(args, { ...environmentFor({ directory }), PORT: String(await freePort()), ...environment })
    .ended;
}

function copyOfClub() {
  const directory = join(temporaryDirectory(), 'club');
  cpSync(sound, directory, { recursive: true });
  return directory;
}

/** `name` is that of a table, of an index, or of a file in the cluster. */
function damage(directory, name, how) {
  DAMAGES[how](join(directory, 'postgres', files[name] ?? name));
  return directory;
}

function expectDamageSentence(text, directory) {
  expect(text.replace(/ damaged \(.+\)\. /, ' damaged (...). ')).toBe(
    `The database in ${directory} is damaged (...). ${REMEDY}`,
  );
}

describe('a start ends in a sentence and the remedy', () => {
  it.each([
    ['global/pg_control', 'missing'],
    ['global/pg_control', 'garbage'],
    ['WAL', 'missing'],
    ['WAL', 'garbage'],
    ['PG_VERSION', 'empty'],
    ['postgresql.conf', 'missing'],
    ['base', 'missing'],
    ['pg_xact/0000', 'empty'],
    ['pg_class', 'a garbage page'],
    ['pg_type', 'a zeroed first page'],
    ['pg_operator', 'a zeroed page'],
    ['events', 'cut short'],
    ['checkpoints_pkey', 'a zeroed page'],
    ['migrations', 'a zeroed page'],
    ['heartbeat', 'empty'],
    ['checkpoints', 'a zeroed page'],
    ['checkpoints', 'empty'],
  ])('for %s: %s', async (name, how) => {
    const directory = damage(copyOfClub(), name, how);

    const { code, stdout, stderr } = await run(['serve'], directory, { LOG_LEVEL: 'info' });

    expect([code, stdout]).toEqual([1, '']);
    expectDamageSentence(stderr.trimEnd(), directory);
  });

  it('for an import too', async () => {
    const directory = damage(copyOfClub(), 'events', 'missing');

    const { code, stderr } = await run(['import', goodExport], directory);

    expect(code).toBe(1);
    expectDamageSentence(stderr.trimEnd(), directory);
  });

  it('for an empty folder in the database’s place', async () => {
    const directory = damage(copyOfClub(), '.', 'missing');
    mkdirSync(join(directory, 'postgres'));

    expect(await run(['serve'], directory)).toEqual({
      code: 1,
      stdout: '',
      stderr: `The database in ${directory} is damaged (PG_VERSION is missing). ${REMEDY}\n`,
    });
  });
});

describe('a start does not call it damage', () => {
  it('when a full disk or a power cut has left Postgres’ lock file empty', async () => {
    const directory = copyOfClub();
    writeFileSync(join(directory, 'postgres/postmaster.pid'), '');

    expect(await run(['verify'], directory)).toMatchObject({ code: 0 });
  });

  it('when the disk fails', async () => {
    const directory = copyOfClub();
    const NODE_OPTIONS = `--require ${JSON.stringify(fromRoot('test/support/failing-disk.cjs'))}`;

    expect(await run(['serve'], directory, { NODE_OPTIONS, BROKEN_DISK: directory })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Cannot use the database in .*i\/o error.*\n$/i),
    });
  });

  it.each(['global/pg_control', 'postgresql.conf', 'WAL', 'events'])('when it may not read %s', (name) => {
    const directory = copyOfClub();
    // Root may read anything.
    if (owner.uid) execFileSync('chown', ['-R', String(owner.uid), join(directory, '..')]);
    chmodSync(join(directory, 'postgres', files[name] ?? name), 0);

    const { status, stderr } = spawnSync(process.execPath, [fromRoot('dist/apps/cli/src/main.js'), 'serve'], {
      ...owner,
      env: environmentFor({ directory }),
      encoding: 'utf8',
      timeout: 50_000,
    });

    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^Cannot use the database.*permission denied.*\n$/i),
    ]);
  });
});

describe('while it serves', () => {
  async function served(directory) {
    const node = await serve({ ...environmentFor({ directory }), LOG_LEVEL: 'error' });
    return { ...node, ...(await connectTo(node.url)) };
  }

  it.each([
    ['ranking_rows', 'a garbage page'],
    ['ranking_rows', 'missing'],
    ['players', 'empty'],
    ['players_pkey', 'a zeroed first page'],
  ])('each request that meets %s: %s is told so, and the log once', async (name, how) => {
    const directory = damage(copyOfClub(), name, how);
    const node = await served(directory);

    for (let count = 0; count < 3; count++)
      expect((await node.request('GET /v1/rankings')).body).toMatchObject({
        status: 500,
        detail: `The database is damaged, so tell whoever runs the service. ${REMEDY}`,
      });

    const { code, stderr } = await node.kill('SIGTERM');
    expect(code).toBe(0);
    expectDamageSentence(JSON.parse(stderr).msg, directory);
  });

  it('damage that Postgres cannot outlive ends the process with the sentence', async () => {
    const directory = copyOfClub();
    const node = await served(directory);
    damage(directory, 'pg_wal', 'missing');

    // The segment that is open takes writes until it is full.
    const store = async () => node.register().then(store);
    await store().catch(() => undefined);

    const { code, stderr } = await node.ended;
    expect(code).toBe(1);
    expectDamageSentence(stderr.trimEnd().split('\n').at(-1), directory);
  });

  it.each([
    ['events', 'a garbage page'],
    ['ranking_rows', 'a zeroed page'],
  ])('verify tells of %s: %s', async (name, how) => {
    const directory = damage(copyOfClub(), name, how);

    const { code, stdout, stderr } = await run(['verify'], directory);

    expect(code).toBe(1);
    expectDamageSentence(stdout.trimEnd().split('\n').at(-1), directory);
    expect(stderr).toMatch(/The database is damaged, so the check could not finish\.\n$/);
  });

  it('verify tells of a zeroed page whose rows a read has already looked for', async () => {
    const directory = damage(copyOfClub(), 'ranking_rows', 'a zeroed page');
    const node = await served(directory);
    await node.request('GET /v1/rankings');

    const { findings } = await verified(node.admin);

    expect(findings).toMatchObject([{ layer: 'storage' }]);
    expectDamageSentence(findings[0].message, directory);
  });
});

describe('an export fails, the backup stays, and a restore brings the club back', () => {
  const backupsIn = (directory) =>
    readdirSync(join(directory, 'backups'))
      .filter((name) => name.endsWith('.ndjson.gz'))
      .map((name) => [name, readFileSync(join(directory, 'backups', name), 'base64')]);

  async function expectRestored(directory, ...file) {
    expect(await run(['restore', ...file], directory, WITH_BACKUPS)).toMatchObject({ code: 0, stderr: '' });
    const { code, stdout } = await run(['verify', '--json'], directory, WITH_BACKUPS);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { ok: true, head, findings: [] }]);
    expect(readFileSync(join(directory, 'signing-key'))).toEqual(readFileSync(join(sound, 'signing-key')));
  }

  it.each([
    ['.', 'missing'],
    ['PG_VERSION', 'missing'],
    ['global/pg_control', 'missing'],
    ['WAL', 'missing'],
    ['WAL', 'garbage'],
    ['pg_class', 'a garbage page'],
    ['events', 'cut short'],
    ['events', 'a garbage page'],
    ['events', 'a zeroed page'],
    ['events_pkey', 'a zeroed first page'],
    ['players', 'cut short'],
    ['players', 'a zeroed page'],
  ])('after %s: %s', async (name, how) => {
    const directory = damage(copyOfClub(), name, how);
    const earlier = join(directory, '..', 'earlier.ndjson.gz');
    cpSync(goodExport, earlier);

    const { code, stdout, stderr } = await run(['export', earlier], directory, WITH_BACKUPS);

    expect([code, stdout]).toEqual([1, '']);
    expect(stderr.trimEnd().split('\n').at(-1)).toMatch(/(is damaged|is missing).*`fourfold restore`/);
    expect(stderr).not.toMatch(/^\s+at |Aborted|other side closed/m);
    expect(readFileSync(earlier)).toEqual(readFileSync(goodExport));
    expect(backupsIn(directory)).toEqual(backupsIn(sound));
    await expectRestored(directory);
  });

  it.each([
    ['events', 'a garbage page'],
    ['events', 'a zeroed page'],
    ['players', 'cut short'],
  ])('after a backup has been asked of %s: %s', async (name, how) => {
    const directory = damage(copyOfClub(), name, how);
    const node = await serve({ ...environmentFor({ directory }), ...WITH_BACKUPS });

    await expect((await connectTo(node.url)).admin.makeBackup()).rejects.toThrow(
      /is damaged.*`fourfold restore`/,
    );

    expect(await node.kill('SIGTERM')).toMatchObject({ code: 0 });
    expect(backupsIn(directory)).toEqual(backupsIn(sound));
    await expectRestored(directory);
  });

  it('from another major version, by way of an export', async () => {
    const directory = copyOfClub();
    writeFileSync(join(directory, 'postgres/PG_VERSION'), '18\n');

    expect(await run(['serve'], directory, WITH_BACKUPS)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^Cannot use .* written by Postgres 18.*`fourfold restore FILE` with this one\.\n$/,
      ),
    });
    await expectRestored(directory, goodExport);
  });
});
