import { beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { Database } from '#database';
import { SCHEMAS } from '#server';
import { caughtUp, exported, verified } from '../support/admin.js';
import { OPENAPI_FILE } from '../support/contract.js';
import { createDatabase, holdLock, runSql } from '../support/databases.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { fourfold, serve } from '../support/processes.js';
import { startReceiver } from '../support/receiver.js';
import { buildRelease, FIRST_RELEASE, LATEST_RELEASE, RELEASES } from '../support/releases.js';
import { naiveTable, recount } from '../support/recount.js';
import { seededRandom } from '../support/seed-games.js';
import { connectTo, environmentFor, FIRST_WINS, refusal } from '../support/service.js';

const CLOCK = { initialSeconds: 600, incrementSeconds: 2 };

const programs = {};

// A release may have to install its own dependencies.
beforeAll(() => {
  for (const release of RELEASES) programs[release] = buildRelease(release, temporaryDirectory());
}, 600_000);

/** Today's OpenAPI document does not describe a release's replies, and the first refuses a token that the client made. */
const fetchFromRelease = (url, { body, ...init }) =>
  fetch(url, {
    ...init,
    body: url.pathname === '/v1/players' ? body?.replace(/,"token":"[\w-]+"/, '') : body,
  });

/** A node of a release, or else of this build. */
async function start(environment, release) {
  const node = await serve(
    { ...environment, FOURFOLD_WEBHOOK_PRIVATE: 'on' },
    { program: programs[release] },
  );
  return { ...node, ...(await connectTo(node.url, release && { fetch: fetchFromRelease })) };
}

const liveGamesOf = (tournament, { anyone }) =>
  eventually(async () => {
    const { items } = await anyone.games({ tournament: tournament.id, status: 'playing' });
    expect(items).not.toEqual([]);
    return items;
  });

// Each of these stores something through a release. It returns how to `read` that, and how to `goOn` after the upgrade.

async function games(old) {
  const [ola, jan, ewa] = [await old.register(), await old.register(), await old.register()];
  await old.play(ola, jan, FIRST_WINS);
  const won = await old.play(ewa, jan, FIRST_WINS);
  const clocked = await old.play(ola, jan, [4, 4], { clock: CLOCK });
  const sendKeyed = async ({ anyone, admin }) => [
    await anyone.withToken(ola.token).quickMatch({ idempotencyKey: 'match' }),
    await anyone.withToken(ola.token).quickMatch({ idempotencyKey: 'match again' }),
    await anyone.withToken(ola.token).dropDisc(clocked.id, 5, { idempotencyKey: 'move' }),
    await anyone.withToken(jan.token).createGame({ rows: 7, idempotencyKey: 'create' }),
    await admin.voidGame(won.id, 'cheating', { idempotencyKey: 'void' }),
  ];
  const replies = await sendKeyed(old);
  await old.admin.suspend(ewa.id);

  return {
    read: async ({ anyone, admin }) => [
      await anyone.games({ status: 'finished' }),
      await anyone.replay(clocked.id),
      await anyone.events(won.id),
      await anyone.ranking(),
      await admin.players(),
      await admin.head(),
    ],
    async goOn(service) {
      const as = ({ token }) => service.anyone.withToken(token);
      expect(await as(jan).game(won.id)).toMatchObject({ recorded: false, tournamentId: null });
      expect(await as(jan).quickMatch()).toMatchObject({ id: replies[0].id, status: 'playing' });
      expect(await as(jan).dropDisc(clocked.id, 5)).toMatchObject({ moves: [4, 4, 5, 5], clock: CLOCK });
      expect(await sendKeyed(service)).toMatchObject(replies);
      expect(await refusal(as(ewa).createGame())).toBe('403 suspended');
    },
  };
}

async function keysAndNotes(old) {
  const organiser = await old.admin.createKey('Organiser', 'organiser');
  const lost = await old.admin.createKey('Lost', 'admin');
  await old.admin.revokeKey(lost.id);
  const { id } = await old.play(await old.register(), await old.register(), [4, 4]);
  await old.anyone.asAdmin(organiser.token).adjudicate(id, 'red', { note: 'Green had to leave' });

  return {
    read: async ({ admin }) => [await admin.keys(), await admin.audit(id)],
    async goOn({ anyone, admin }) {
      const lastEntry = async () => (await admin.audit(id)).items.at(-1);
      expect(await anyone.asAdmin(organiser.token).me()).toMatchObject({ role: 'organiser' });
      expect(await refusal(anyone.asAdmin(lost.token).me())).toBe('401 unauthenticated');
      expect((await lastEntry()).note).toBe('Green had to leave');
      await admin.eraseNote((await lastEntry()).position);
      expect((await lastEntry()).note).toBe(null);
    },
  };
}

async function tournaments(old) {
  const players = await Promise.all([1, 2, 3, 4].map(() => old.register()));
  const redResigns = ({ anyone }, game) =>
    anyone.withToken(players.find(({ id }) => id === game.players.red.id).token).resign(game.id);
  const hasStatus = ({ anyone }, { id }, status) =>
    eventually(async () => expect((await anyone.tournament(id)).status).toBe(status));
  async function started(format, count) {
    const { id } = await old.admin.createTournament({ name: format, format });
    await old.admin.enter(
      id,
      players.slice(0, count).map(({ name }) => name),
    );
    return old.admin.startTournament(id);
  }

  const [finished, running] = [await started('swiss', 2), await started('knockout', 4)];
  for (const tournament of [finished, running])
    await redResigns(old, (await liveGamesOf(tournament, old))[0]);
  await hasStatus(old, finished, 'finished');
  await eventually(async () =>
    expect((await old.anyone.pairings(running.id)).items.filter((pairing) => pairing.finished)).toHaveLength(
      1,
    ),
  );

  return {
    read: ({ anyone }) =>
      Promise.all([
        anyone.tournaments(),
        ...[finished, running].flatMap(({ id }) => [anyone.pairings(id), anyone.standings(id)]),
      ]),
    async goOn(service) {
      for (const round of ['semi-final', 'final']) {
        const live = await liveGamesOf(running, service);
        expect([round, live.length]).toEqual([round, 1]);
        await redResigns(service, live[0]);
      }
      await hasStatus(service, running, 'finished');
    },
  };
}

/** One is up to date, and the other has failed at its second message, with a third behind that. */
async function webhooks(old) {
  const [steady, failing] = [await startReceiver(), await startReceiver()];
  failing.answer = () => (failing.calls.length === 2 ? [503, { 'retry-after': '3600' }] : [204]);
  const create = ({ url }) => old.admin.createWebhook({ url, types: ['PlayerRenamed'] });
  const [first, second] = [await create(steady), await create(failing)];
  const player = await old.register();
  for (const name of ['One', 'Two', 'Three']) await player.rename(name);
  const read = async ({ admin }) =>
    (await admin.webhooks()).items.map((webhook) => ({ format: 'standard', ...webhook }));
  await eventually(async () =>
    expect(await read(old)).toMatchObject([{ state: 'retrying' }, { state: 'active', lag: 0 }]),
  );

  return {
    read,
    async goOn({ anyone, admin }) {
      await anyone.withToken(player.token).rename('Four');
      await admin.resumeWebhook(second.id);

      const renames = (await admin.events({ type: 'PlayerRenamed' })).items.map(({ position }) => position);
      const [one, two, three, four] = renames.toSorted((a, b) => a - b);
      const sent = (receiver, { secret }) => receiver.verified(secret).map(({ data }) => data.position);
      await eventually(() =>
        expect([sent(steady, first).at(-1), sent(failing, second).at(-1)]).toEqual([four, four]),
      );
      expect(sent(steady, first)).toEqual([one, two, three, four]);
      expect(sent(failing, second)).toEqual([one, two, two, three, four]);
    },
  };
}

const FEATURES = {
  [FIRST_RELEASE]: [games],
  [LATEST_RELEASE]: [games, keysAndNotes, tournaments, webhooks],
};

async function storeFeatures(old, release) {
  const features = [];
  for (const store of FEATURES[release]) features.push(await store(old));
  return features;
}

describe.each(RELEASES)('what %s stored opens whole, and goes on', (release) => {
  it.each([
    ['in a data directory', () => ({ directory: temporaryDirectory() })],
    ['on Postgres', createDatabase],
  ])(
    '%s',
    async (_, locate) => {
      const environment = environmentFor(await locate());
      const old = await start(environment, release);
      const features = await storeFeatures(old, release);
      const readAll = (service) => Promise.all(features.map(({ read }) => read(service)));
      const stored = await readAll(old);
      await old.kill('SIGTERM');

      const service = await start(environment);
      await caughtUp(service.admin);

      // A reply may gain fields, but must keep each that it had.
      expect(await readAll(service)).toMatchObject(stored);
      for (const { goOn } of features) await goOn(service);
      expect((await verified(service.admin)).findings).toEqual([]);
    },
    120_000,
  );
});

it.each(RELEASES)(
  'a data directory of %s is backed up before it is migrated, and that restores',
  async (release) => {
    const environment = {
      ...environmentFor({ directory: temporaryDirectory() }),
      FOURFOLD_BACKUPS_KEPT: '7',
    };
    const old = await start(environment, release);
    const features = await storeFeatures(old, release);
    const readAll = (service) => Promise.all(features.map(({ read }) => read(service)));
    const stored = await readAll(old);
    await old.kill('SIGTERM');

    const upgraded = await start(environment);
    const { items } = await upgraded.admin.backups();
    await upgraded.kill('SIGTERM');
    expect(items).toHaveLength(1);

    // It is the way back, too.
    if (release === LATEST_RELEASE) {
      const elsewhere = environmentFor(await createDatabase());
      expect(await fourfold(['import', items[0].file], elsewhere, programs[release]).ended).toMatchObject({
        code: 0,
      });
    }
    expect(await fourfold(['restore'], environment).ended).toMatchObject({ code: 0 });
    const service = await start(environment);
    expect(await readAll(service)).toMatchObject(stored);
    for (const { goOn } of features) await goOn(service);
    expect((await verified(service.admin)).findings).toEqual([]);
  },
  180_000,
);

/** Notes each table in which sessions named `old` commit a row, and whether this build had migrated by then. */
async function watchOldWrites(url) {
  const newest = Math.max(
    ...SCHEMAS.flatMap((schema) => schema.migrations).map(({ name }) => Number(name.slice(-13))),
  );
  await runSql(
    url,
    `CREATE SCHEMA watch;
     CREATE TABLE watch.writes (name text, is_late boolean);
     CREATE FUNCTION watch.note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       INSERT INTO watch.writes SELECT TG_TABLE_NAME, max(timestamp) = ${newest} FROM migrations;
       RETURN NULL;
     END $$`,
  );
  for (const { tablename } of await runSql(
    url,
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
  ))
    await runSql(
      url,
      `CREATE TRIGGER watch AFTER INSERT OR UPDATE OR DELETE ON ${tablename} FOR EACH ROW
       WHEN (current_setting('application_name') = 'old') EXECUTE FUNCTION watch.note()`,
    );

  const tables = async (where) =>
    (await runSql(url, `SELECT DISTINCT name FROM watch.writes WHERE ${where}`)).map(({ name }) => name);
  return { early: () => tables('NOT is_late'), late: () => tables('is_late') };
}

it.each(RELEASES)(
  'a node of %s that is left running, or started again, fails and writes nothing',
  async (release) => {
    const location = await createDatabase();
    const asOld = environmentFor({ url: `${location.url}?application_name=old` });
    const old = await start(asOld, release);
    const writes = await watchOldWrites(location.url);
    const features = await storeFeatures(old, release);
    const [ola, jan] = [await old.register(), await old.register()];
    const { id } = await old.play(ola, jan, [4, 4]);

    const service = await start(environmentFor(location));
    const as = ({ anyone }, { token }) => anyone.withToken(token);

    async function expectToFail(node) {
      const commands = [
        as(node, ola).dropDisc(id, 4),
        as(node, jan).rename('Renamed'),
        node.register(),
        node.admin.erase(jan.id),
        node.admin.rebuild('games'),
      ];
      expect(await Promise.all(commands.map(refusal))).toEqual(
        commands.map(() => expect.stringMatching(/^5/)),
      );

      // These are work for its projections, reactors and poller, and outlast a heartbeat.
      await service.play(as(service, ola), as(service, jan), FIRST_WINS);
      const hurried = await service.play(as(service, ola), as(service, jan), [], {
        clock: { initialSeconds: 2 },
      });
      await Promise.allSettled([node.anyone.ranking(), verified(node.admin)]);
      await eventually(async () => expect((await service.anyone.game(hurried.id)).status).toBe('cancelled'));
      expect((await node.request('GET /health/ready')).status).toBeGreaterThanOrEqual(500);
    }

    await caughtUp(service.admin);
    for (const { goOn } of features) await goOn(service);
    await expectToFail(old);
    await old.kill('SIGTERM');

    const again = fourfold(['serve'], asOld, programs[release]);
    const [, url] = await again.prints(/serving at (\S+)\n/).catch(() => []);
    if (url) await expectToFail(await connectTo(url, { fetch: fetchFromRelease }));
    else expect((await again.ended).code).toBe(1);
    await again.kill('SIGTERM');

    expect(await writes.early()).toEqual(expect.arrayContaining(['events', 'checkpoints']));
    expect(await writes.late()).toEqual([]);
    expect((await verified(service.admin)).findings).toEqual([]);
  },
  120_000,
);

it(`the rankings of ${FIRST_RELEASE} are refused while they are rebuilt, and then count the same games, rated as if none had been voided`, async () => {
  const location = await createDatabase();
  const environment = { ...environmentFor(location), FOURFOLD_POOL_SIZE: '6' };
  const old = await start(environment, FIRST_RELEASE);
  const [random, players, games] = [seededRandom(20), [], []];
  while (players.length < 7) players.push(await old.register());

  let past;
  while (games.length < 80) {
    const first = random(7);
    const seats = [players[first], players[(first + 1 + random(6)) % 7]];
    // Many end before both have moved, which that release rates.
    const { id } = await old.play(...seats, [1, 2, 1].slice(0, random(4)), { rows: 5 + random(2) });
    games.push(await seats[random(2)].resign(id));
    if (random(5) === 0) await old.admin.voidGame(games[random(games.length)].id, 'other');
    if (random(5) === 0) await old.admin.unvoidGame(games[random(games.length)].id);
    if (games.length === 50)
      past = { ...(await old.anyone.ranking()), position: (await old.admin.head()).position };
  }
  await old.admin.erase(players.pop().id);
  const filters = [{}, { board: '7x5x4' }, { from: games[20].finishedAt, to: games[60].finishedAt }];
  const reads = ({ anyone }) => [
    ...filters.flatMap((filter) => ['points', 'wins'].map((sort) => anyone.ranking({ ...filter, sort }))),
    ...filters.map((filter) => anyone.report({ to: games.at(-1).finishedAt, ...filter })),
    ...players.flatMap(({ id }) => [anyone.playerStats(id), anyone.ratings(id)]),
  ];
  const stored = await Promise.all(reads(old));
  await old.kill('SIGTERM');

  const database = await Database.open({ ...location, poolSize: 1 }, SCHEMAS);
  await database.query('BEGIN; LOCK ranking_rows IN EXCLUSIVE MODE');
  const service = await start(environment);
  const early = [...reads(service), service.anyone.ranking({ position: past.position })];
  expect(await Promise.all(early.map(refusal))).toEqual(early.map(() => '503 unavailable'));
  await database.close();
  await caughtUp(service.admin);

  // That release let a voided game go on moving ratings.
  const asCounted = (replies) =>
    JSON.parse(JSON.stringify(replies), (name, value) =>
      /^(rating|ratingDeviation|provisional)$/.test(name) ? undefined : value,
    );
  expect(asCounted(await Promise.all(reads(service)))).toEqual(asCounted(stored));
  const events = (await exported(service.admin))
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind === 'event');
  for (const filter of filters)
    expect(
      (await service.anyone.ranking(filter)).items.map(({ player, rating }) => [player.id, rating]),
    ).toEqual(naiveTable(recount(events), filter).map(({ id, ratingTenths }) => [id, ratingTenths / 10]));
  const unranked = ({ items }) => asCounted(items).map(({ rank, ...standing }) => standing);
  expect(unranked(await service.anyone.ranking({ position: past.position }))).toEqual(
    unranked(past).filter(({ player }) => players.some(({ id }) => id === player.id)),
  );
  expect((await verified(service.admin)).findings).toEqual([]);
}, 120_000);

/** Each route, parameter, status and field that a client may rely on, and each that it must send. */
function promisesOf({ paths, components }) {
  const [offered, required] = [[], []];

  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { parameters, responses }] of Object.entries(operations)) {
      const named = ({ name }) => `${method} ${path} ${name}`;
      offered.push(...parameters.map(named), ...Object.keys(responses).map((name) => named({ name })));
      required.push(
        ...parameters.filter((parameter) => parameter.required && parameter.in !== 'path').map(named),
      );
    }
  }
  for (const [schema, { properties = {}, required: names = [] }] of Object.entries(components.schemas)) {
    offered.push(...Object.keys(properties).map((name) => `${schema}.${name}`));
    (schema.endsWith('Request') ? required : offered).push(...names.map((name) => `${schema} has ${name}`));
  }
  return { offered, required };
}

it.each(RELEASES)(
  'the OpenAPI document offers all that it did in %s, and requires no more of its requests',
  async (release) => {
    const { url, kill } = await serve(environmentFor(await createDatabase()), { program: programs[release] });
    const old = promisesOf(await (await fetch(`${url}/openapi.json`)).json());
    await kill('SIGTERM');

    const { offered, required } = promisesOf(JSON.parse(readFileSync(OPENAPI_FILE, 'utf8')));

    const requestOf = (promise) => /^[a-z]+ \S+|^\w+/.exec(promise)[0];
    const isOfOldRequest = (promise) => old.offered.map(requestOf).includes(requestOf(promise));
    expect(old.offered.filter((promise) => !offered.includes(promise))).toEqual([]);
    expect(required.filter((promise) => isOfOldRequest(promise) && !old.required.includes(promise))).toEqual(
      [],
    );
  },
);

async function databaseOf(release) {
  const location = await createDatabase();
  await (await start(environmentFor(location), release)).kill('SIGTERM');
  return location;
}

it.concurrent(
  'a migration that takes over a second does not deadlock with a dashboard’s read that waits for it',
  async () => {
    const location = await databaseOf(FIRST_RELEASE);
    const sql = (text) => runSql(location.url, text);
    // As long as on a large store. A sequence also counts the attempts that are rolled back.
    await sql(`
    CREATE SEQUENCE rewrites;
    CREATE FUNCTION be_slow() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
      IF pg_event_trigger_table_rewrite_oid() = 'game_rows'::regclass THEN PERFORM nextval('rewrites'), pg_sleep(3); END IF;
    END $$;
    CREATE EVENT TRIGGER be_slow ON table_rewrite EXECUTE FUNCTION be_slow()`);
    const rewrites = () => sql('SELECT last_value::integer AS count FROM rewrites WHERE is_called');

    const starting = serve(environmentFor(location));
    await eventually(async () => expect(await rewrites()).toEqual([{ count: 1 }]));

    expect(await Promise.all([starting, sql('SELECT count(*)::integer FROM games')])).toEqual([
      expect.objectContaining({ url: expect.any(String) }),
      [{ count: 0 }],
    ]);
    expect(await rewrites()).toEqual([{ count: 1 }]);
  },
);

it.concurrent(
  'a node whose migration waits for a backup says so in its log, and serves once that is over',
  async () => {
    const location = await databaseOf(FIRST_RELEASE);
    const endBackup = await holdLock(location.url, 'LOCK game_rows IN ACCESS SHARE MODE');

    const node = fourfold(['serve'], { ...environmentFor(location), LOG_LEVEL: 'warn' });

    await eventually(() =>
      expect(JSON.parse(node.output.stderr.split('\n')[0])).toEqual({
        level: 'warn',
        time: expect.any(String),
        context: 'Migrations',
        msg: 'A migration is waiting for a table that is in use, perhaps by a backup.',
      }),
    );
    expect(node.output.stdout).toBe('');
    await endBackup();
    await node.prints(/serving at/);
  },
);

it.concurrent(
  'an import whose migration waits for a backup says so too, and imports once that is over',
  async () => {
    const location = await databaseOf(FIRST_RELEASE);
    const endBackup = await holdLock(location.url, 'LOCK game_rows IN ACCESS SHARE MODE');

    const importing = fourfold(['import', 'test/formats/1/export.ndjson'], { DATABASE_URL: location.url });

    await eventually(() => expect(importing.output.stderr).toContain('perhaps by a backup'));
    await endBackup();
    await importing.prints(/^Imported /);
  },
);
