/** @jest-environment-options {"fromSource": true} */
import { beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { Database } from '#database';
import { SCHEMAS } from '../../apps/server/src/app.module.js';
import { keepPlaying, verified } from '../support/admin.js';
import { checkedFetch, OPENAPI_FILE } from '../support/contract.js';
import { createDatabase, holdLock, runSql } from '../support/databases.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { fourfold, serve } from '../support/processes.js';
import { buildRelease, FIRST_RELEASE, LATEST_RELEASE, RELEASES } from '../support/releases.js';
import { seededRandom } from '../support/seed-games.js';
import { connectTo, environmentFor, FIRST_WINS, refusal, withoutEvents } from '../support/service.js';

const programs = {};

/** What this build must say of a game from an earlier release, which has no such fields. */
const LATER_GAME_FIELDS = { recorded: false, tournamentId: null };

const asOldClient = (url, init) => checkedFetch(url, init, fetchFromOld);

async function fetchFromOld(url, { body, ...init }) {
  // An earlier release refuses a token that the client made.
  const response = await fetch(url, { ...init, body: body?.replace(/,"token":"[\w-]+"/, '') });
  if (!response.headers.get('content-type')?.startsWith('application/json')) return response;

  const completed = JSON.parse(await response.text(), (_, value) =>
    value?.rematchId === undefined ? value : { ...LATER_GAME_FIELDS, ...value },
  );
  return Response.json(completed, response);
}

// A release may have to install its own dependencies.
beforeAll(() => {
  for (const release of RELEASES) programs[release] = buildRelease(release, temporaryDirectory());
}, 600_000);

const CLOCK = { initialSeconds: 600, incrementSeconds: 2 };

const upgraded = ({ anyone }) =>
  eventually(async () =>
    expect((await anyone.readiness()).projections).toMatchObject(Array(3).fill({ state: 'live' })),
  );

it.concurrent.each(RELEASES)(
  'a data directory of %s opens whole, and its games go on',
  async (release) => {
    const environment = environmentFor({ directory: temporaryDirectory() });
    const before = await serve(environment, { program: programs[release] });
    const old = await connectTo(before.url, { fetch: asOldClient });
    const [ola, jan] = [await old.register(), await old.register()];
    await old.play(ola, jan, FIRST_WINS);
    const created = await ola.createGame({ idempotencyKey: 'create' });
    await jan.joinGame(created.id);
    const read = async ({ anyone, admin }) => [
      await anyone.games(),
      await anyone.ranking(),
      await admin.head(),
    ];
    const stored = await read(old);
    await before.kill('SIGTERM');

    const service = await connectTo((await serve(environment)).url);
    await upgraded(service);

    const player = service.anyone.withToken(ola.token);
    expect(await read(service)).toEqual(stored);
    expect(await player.createGame({ idempotencyKey: 'create' })).toEqual(created);
    expect((await player.draw(created.id, 'offer')).drawOffer).toBe('red');
    expect((await verified(service.admin)).findings).toEqual([]);
  },
  120_000,
);

it.concurrent(
  `the clocks, lobbies, receipts, suspensions and voids of ${LATEST_RELEASE} hold after an upgrade`,
  async () => {
    const environment = environmentFor({ directory: dataDirectory() });
    const before = await serve(environment, { program: programs[LATEST_RELEASE] });
    const old = await connectTo(before.url, { fetch: asOldClient });
    const [ola, jan, ewa] = [await old.register(), await old.register(), await old.register()];
    const won = await old.play(ewa, jan, FIRST_WINS);
    const clocked = await old.play(ola, jan, [4, 4], { clock: CLOCK });
    const sendKeyed = async ({ anyone, admin }) => [
      await anyone.withToken(ola.token).quickMatch({ idempotencyKey: 'match' }),
      await anyone.withToken(ola.token).quickMatch({ idempotencyKey: 'match again' }),
      await anyone.withToken(ola.token).dropDisc(clocked.id, 5, { idempotencyKey: 'move' }),
      await admin.voidGame(won.id, 'cheating', { idempotencyKey: 'void' }),
    ];
    const replies = await sendKeyed(old);
    await old.admin.suspend(ewa.id);
    const read = async ({ anyone, admin }) => [
      await anyone.replay(clocked.id),
      await anyone.game(won.id),
      await anyone.ranking(),
      await admin.players(),
      await admin.head(),
    ];
    const stored = await read(old);
    await before.kill('SIGTERM');

    const service = await connectTo((await serve(environment)).url);
    await upgraded(service);

    const as = ({ token }) => service.anyone.withToken(token);
    expect(await read(service)).toEqual(stored);
    expect(await as(jan).quickMatch()).toMatchObject({ id: replies[0].id, status: 'playing' });
    expect(await as(jan).dropDisc(clocked.id, 5)).toMatchObject({ moves: [4, 4, 5, 5], clock: CLOCK });
    expect(await sendKeyed(service)).toEqual(replies);
    expect(await refusal(as(ewa).createGame())).toBe('403 suspended');
    expect((await verified(service.admin)).findings).toEqual([]);
  },
  120_000,
);

it(`the rankings of ${LATEST_RELEASE} stay the same to the digit, while they are rebuilt and after`, async () => {
  const location = await createDatabase();
  const environment = { ...environmentFor(location), FOURFOLD_POOL_SIZE: '6' };
  const before = await serve(environment, { program: programs[LATEST_RELEASE] });
  const old = await connectTo(before.url, { fetch: asOldClient });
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
  const read = ({ anyone }) =>
    Promise.all([
      ...filters.flatMap((filter) =>
        ['points', 'wins', 'rating'].map((sort) => anyone.ranking({ ...filter, sort })),
      ),
      ...filters.map((filter) => anyone.report({ to: games.at(-1).finishedAt, ...filter })),
      ...players.flatMap(({ id }) => [anyone.playerStats(id), anyone.ratings(id)]),
    ]);
  const stored = await read(old);
  await before.kill('SIGTERM');

  const database = await Database.open({ ...location, poolSize: 1 }, SCHEMAS);
  await database.query('BEGIN; LOCK day_rows IN EXCLUSIVE MODE');
  const service = await connectTo((await serve(environment)).url);
  expect(await read(service)).toEqual(stored);
  expect(await refusal(service.anyone.ranking({ position: past.position }))).toBe('503 unavailable');
  await database.close();
  await upgraded(service);

  expect(await read(service)).toEqual(stored);
  const unranked = ({ items }) => items.map(({ rank, ...standing }) => standing);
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
    expect(required.filter(isOfOldRequest).toSorted()).toEqual(old.required.toSorted());
  },
);

it('a migration that takes over a second does not deadlock with a read of the games that waits for it', async () => {
  const location = await createDatabase();
  await (await serve(environmentFor(location), { program: programs[LATEST_RELEASE] })).kill('SIGTERM');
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
});

it('a node whose migration waits for a backup says so in its log, and serves once that is over', async () => {
  const location = await createDatabase();
  await (await serve(environmentFor(location), { program: programs[LATEST_RELEASE] })).kill('SIGTERM');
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
});

it('an import whose migration waits for a backup says so too, and imports once that is over', async () => {
  const location = await createDatabase();
  await (await serve(environmentFor(location), { program: programs[LATEST_RELEASE] })).kill('SIGTERM');
  const endBackup = await holdLock(location.url, 'LOCK game_rows IN ACCESS SHARE MODE');

  const importing = fourfold(['import', 'test/formats/1/export.ndjson'], { DATABASE_URL: location.url });

  await eventually(() => expect(importing.output.stderr).toContain('perhaps by a backup'));
  await endBackup();
  await importing.prints(/^Imported /);
});

/** Starts this build beside a release that is under load, and plays one game across the two. */
async function sideBySide(release) {
  const environment = { ...environmentFor(await createDatabase()), FOURFOLD_POOL_SIZE: '4' };
  const before = await serve(environment, { program: programs[release] });
  const old = await connectTo(before.url, { fetch: asOldClient });
  const onOld = keepPlaying(old);
  await onOld.more(20);

  const current = await connectTo((await serve(environment)).url);
  const onCurrent = keepPlaying(current);
  await upgraded(current);
  await Promise.all([onOld.more(10), onCurrent.more(10)]);
  await Promise.all([onOld.stop(), onCurrent.stop()]);

  const players = [await old.register(), await current.register()];
  const { id } = await current.play(...players);
  for (const [turn, column] of FIRST_WINS.entries()) {
    const reply = await players[turn % 2].dropDisc(id, column);
    expect(await players[(turn + 1) % 2].game(id)).toEqual(withoutEvents(reply));
  }
  expect(await old.anyone.ranking()).toEqual(await current.anyone.ranking());

  return { before, old, current, players };
}

it(`${FIRST_RELEASE} and this build serve side by side, and the older refuses what it cannot play`, async () => {
  const { before, old, current, players } = await sideBySide(FIRST_RELEASE);

  const clocked = await players[1].createGame({ clock: { initialSeconds: 600 } });
  const join = ({ anyone }) =>
    anyone.withToken(players[0].token).joinGame(clocked.id, { idempotencyKey: 'join' });
  expect([await refusal(join(old)), await refusal(join(current))]).toEqual(['500 internal', 'accepted']);

  await before.kill('SIGTERM');
  expect((await verified(current.admin)).findings).toEqual([]);
}, 120_000);

it(`${LATEST_RELEASE} and this build share clocks, quick matches, voids, suspensions and keys`, async () => {
  const { before, old, current } = await sideBySide(LATEST_RELEASE);

  for (const [here, there] of [
    [old, current],
    [current, old],
  ]) {
    const [ola, jan] = [await here.register(), await there.register()];
    const [olaThere, janHere] = [there.anyone.withToken(ola.token), here.anyone.withToken(jan.token)];

    const { id } = await ola.quickMatch({ clock: CLOCK });
    const again = { clock: CLOCK, idempotencyKey: 'again' };
    const receipt = await ola.quickMatch(again);
    expect(await jan.quickMatch({ clock: CLOCK })).toMatchObject({ id, status: 'playing', clock: CLOCK });
    expect(await olaThere.quickMatch(again)).toEqual(receipt);

    for (const [turn, column] of FIRST_WINS.entries()) {
      const drop = (player) => player.dropDisc(id, column, { idempotencyKey: `move ${turn}` });
      const reply = await drop([ola, jan][turn % 2]);
      expect(await drop([olaThere, janHere][turn % 2])).toEqual(reply);
    }

    const voiding = ({ admin }) => admin.voidGame(id, 'cheating', { idempotencyKey: id });
    const voided = await voiding(here);
    expect(await voiding(there)).toEqual(voided);
    expect(await there.anyone.game(id)).toMatchObject({ status: 'finished', voided: true });
    expect(await there.anyone.ranking()).toEqual(await here.anyone.ranking());

    await here.admin.suspend(jan.id);
    await eventually(async () => expect(await refusal(jan.createGame())).toBe('403 suspended'));
    await there.admin.reinstate(jan.id);
    await eventually(async () => expect(await refusal(janHere.createGame())).toBe('accepted'));

    const hurried = await there.play(ola, jan, [], { clock: { initialSeconds: 1 } });
    for (const { anyone } of [here, there])
      await eventually(async () => expect((await anyone.game(hurried.id)).status).toBe('cancelled'));
  }

  // All that the manual says an old node's verify will find. The service makes a receipt if that node ends a game first.
  const isForeseen = ({ message }) =>
    /rankings .*built by another release|^NothingChanged .* system/.test(message);
  expect((await verified(old.admin)).findings.filter((finding) => !isForeseen(finding))).toEqual([]);
  await before.kill('SIGTERM');
  expect((await verified(current.admin)).findings).toEqual([]);
}, 120_000);
