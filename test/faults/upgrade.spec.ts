import { beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { keepPlaying, verified } from '../support/admin.js';
import { OPENAPI_FILE } from '../support/contract.js';
import { createDatabase } from '../support/databases.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { buildRelease, FIRST_RELEASE } from '../support/releases.js';
import { connectTo, environmentFor, FIRST_WINS, refusal, withoutEvents } from '../support/service.js';

let program;

beforeAll(() => void (program = buildRelease(FIRST_RELEASE, temporaryDirectory())));

const upgraded = ({ anyone }) =>
  eventually(async () =>
    expect((await anyone.readiness()).projections).toMatchObject(Array(2).fill({ state: 'live' })),
  );

it('a data directory of the first release opens whole, and its games go on', async () => {
  const environment = environmentFor({ directory: temporaryDirectory() });
  const before = await serve(environment, { program });
  const old = await connectTo(before.url);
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
  for (const [schema, { properties, required: names = [] }] of Object.entries(components.schemas)) {
    offered.push(...Object.keys(properties).map((name) => `${schema}.${name}`));
    (schema.endsWith('Request') ? required : offered).push(...names.map((name) => `${schema} has ${name}`));
  }
  return { offered, required };
}

it('the OpenAPI document offers all that the first release’s did, and requires no more of its requests', async () => {
  const { url, kill } = await serve(environmentFor(await createDatabase()), { program });
  const old = promisesOf(await (await fetch(`${url}/openapi.json`)).json());
  await kill('SIGTERM');

  const { offered, required } = promisesOf(JSON.parse(readFileSync(OPENAPI_FILE, 'utf8')));

  const isOfOldRequest = (promise) =>
    old.offered.some((known) => known.split(/[ .]/)[0] === promise.split(' ')[0]);
  expect(old.offered.filter((promise) => !offered.includes(promise))).toEqual([]);
  expect(required.filter(isOfOldRequest).toSorted()).toEqual(old.required.toSorted());
});

it('the first release and this one serve side by side, and the older refuses what it cannot play', async () => {
  const environment = { ...environmentFor(await createDatabase()), FOURFOLD_POOL_SIZE: '4' };
  const before = await serve(environment, { program });
  const old = await connectTo(before.url);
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

  const clocked = await players[1].createGame({ clock: { initialSeconds: 600 } });
  const join = ({ anyone }) =>
    anyone.withToken(players[0].token).joinGame(clocked.id, { idempotencyKey: 'join' });
  expect([await refusal(join(old)), await refusal(join(current))]).toEqual(['500 internal', 'accepted']);

  await before.kill('SIGTERM');
  expect((await verified(current.admin)).findings).toEqual([]);
}, 120_000);
