import { describe, expect, it } from '@jest/globals';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { rebuilt, verified } from '../support/admin.js';
import { createDatabase, holdLock, runSql } from '../support/databases.js';
import { dataDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { findPostgres, owner } from '../support/local-postgres.js';
import { fourfold } from '../support/processes.js';
import { startOwnPostgres } from '../support/programs.js';
import { environmentFor, FIRST_WINS, refusal, startService } from '../support/service.js';

const failureOn = async (url) => {
  const { code, stderr } = await fourfold(['serve'], environmentFor({ url })).ended;
  expect(code).toBe(1);
  return stderr;
};

async function playOn(service) {
  const [ola, jan] = [await service.register(), await service.register()];
  return service.play(ola, jan, FIRST_WINS, { clock: { initialSeconds: 60 } });
}

describe('for logical replication', () => {
  it('every table has a replica identity', async () => {
    const { location } = await startService();

    expect(
      await runSql(
        location.url,
        `SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
          WHERE relkind = 'r' AND nspname NOT IN ('pg_catalog', 'information_schema') AND relreplident <> 'f'
            AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = pg_class.oid AND (indisprimary OR indisreplident))`,
      ),
    ).toEqual([]);
  });

  it('a database whose every table is published plays, restarts and rebuilds', async () => {
    const location = await createDatabase();
    await runSql(location.url, 'CREATE PUBLICATION everything FOR ALL TABLES');

    const service = await (await startService({ location })).restart();

    expect((await playOn(service)).status).toBe('finished');
    const { id } = await service.admin.createTournament({ name: 'Cup', format: 'swiss', venue: 'board' });
    await service.admin.enter(id, [(await service.register()).id, (await service.register()).id]);
    await service.admin.startTournament(id);
    await service.admin.setResult(id, 1, { score: [1, 0] });
    for (const name of ['rankings', 'tournaments']) await rebuilt(service.admin, name);
    expect((await verified(service.admin)).findings).toEqual([]);
  });
});

it('a certificate that cannot be checked names the URL that serves both Fourfold and pg_dump', async () => {
  const postgres = await startOwnPostgres();
  const data = join(postgres.directory, 'data');
  const certificate =
    'req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=localhost';
  execFileSync('openssl', [...certificate.split(' '), '-addext', 'subjectAltName=DNS:localhost'], {
    ...owner,
    cwd: data,
    stdio: 'ignore',
  });
  await runSql(postgres.url, 'ALTER SYSTEM SET ssl = on');
  await postgres.crash().then(postgres.start);
  const base = postgres.url.replace('127.0.0.1', 'localhost');

  const [, query] = /\?(sslmode=\S+),/.exec(await failureOn(`${base}?sslmode=require`));

  const url = `${base}?${query.replace('/path/to/ca.crt', join(data, 'server.crt'))}`;
  expect((await playOn(await startService({ location: { url } }))).status).toBe('finished');
  expect(String(execFileSync(join(findPostgres(), 'pg_dump'), [url]))).toContain('DiscDropped');
});

it('sslmode=prefer on a server with no TLS is refused in one sentence, with its remedy', async () => {
  const { url } = await createDatabase();

  expect(await failureOn(`${url}?sslmode=prefer`)).toMatch(
    /^Cannot use the database .* leave sslmode out of the URL\.\n$/,
  );
});

it.each(['extra_float_digits = 0', 'DateStyle = SQL', 'default_transaction_isolation = serializable'])(
  'a database with %s is refused with the statement that mends it',
  async (setting) => {
    const { url } = await startOwnPostgres();
    await runSql(url, `ALTER DATABASE postgres SET ${setting}`);

    const [, remedy] = /run (ALTER .*)\.\n$/.exec(await failureOn(url));
    await runSql(url, remedy);

    expect((await playOn(await startService({ location: { url } }))).status).toBe('finished');
  },
);

describe('a 503, and no 500, answers', () => {
  it('a lock that times out', async () => {
    const location = await createDatabase();
    await runSql(
      location.url,
      `ALTER DATABASE ${new URL(location.url).pathname.slice(1)} SET lock_timeout = 200`,
    );
    const ola = await (await startService({ location })).register();

    await holdLock(location.url, 'LOCK events IN SHARE MODE');

    expect(await refusal(ola.createGame())).toBe('503 unavailable');
  });

  // Only Postgres 17 has the setting.
  it('a transaction that times out', async () => {
    const service = await startService();
    const ola = await service.register();

    await runSql(
      service.location.url,
      `CREATE FUNCTION too_long() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE SQLSTATE '25P04'; END $$;
       CREATE TRIGGER too_long BEFORE INSERT ON events EXECUTE FUNCTION too_long()`,
    );

    expect(await refusal(ola.createGame())).toBe('503 unavailable');
  });

  it('a database that has no tables, as during a restore', async () => {
    const service = await startService();

    await runSql(service.location.url, 'ALTER SCHEMA public RENAME TO away; CREATE SCHEMA public');

    for (const call of [() => service.register(), () => service.anyone.ranking()])
      expect(await refusal(call())).toBe('503 unavailable');
  });

  it('a password that has been changed', async () => {
    const { url } = await startOwnPostgres();
    const { anyone } = await startService({ location: { url } });

    await runSql(
      url,
      `ALTER ROLE postgres PASSWORD 'another'; COMMIT;
       SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'fourfold'`,
    );

    await eventually(async () => expect(await refusal(anyone.readiness())).toBe('503 unavailable'));
    for (const call of [anyone.readiness, anyone.readiness, anyone.ranking])
      expect(await refusal(call.call(anyone))).toBe('503 unavailable');
  });
});

it('a copy of a data directory that lacks its empty folders starts', async () => {
  const directory = dataDirectory();
  const service = await startService({ location: { directory } });
  const { id } = await playOn(service);
  await service.stop();

  const folders = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const deepestFirst = folders
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort()
    .reverse();
  const removed = deepestFirst.filter(
    (folder) => readdirSync(folder).length === 0 && (rmdirSync(folder), true),
  );

  expect(removed.length).toBeGreaterThan(5);
  const copy = await startService({ location: { directory } });
  expect((await copy.anyone.game(id)).moves).toEqual(FIRST_WINS);
  expect((await playOn(await copy.restart())).status).toBe('finished');
}, 120_000);

it('promtool finds no fault in the metrics', async () => {
  const service = await startService();
  await playOn(service);
  const input = await (await fetch(`${service.url}/metrics`)).text();

  expect(spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});
