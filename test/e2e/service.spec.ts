import { beforeAll, describe, expect, it } from '@jest/globals';
import { createHash } from 'node:crypto';
import { ERROR_STATUS } from '#contract';
import { firstBreakInChain } from '../support/chain.js';
import { tablesWith } from '../support/databases.js';
import { appendTo } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';

let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Aleksandra'), await service.register('Jan')];
});

async function restart(meanwhile, environment) {
  service = await service.restart(meanwhile, environment);
  [ola, jan] = [ola, jan].map(({ token, id }) =>
    Object.assign(service.anyone.withToken(token), { token, id }),
  );
}

describe('the OpenAPI document', () => {
  it('gives every route a summary, one success and its errors, and every code a route', async () => {
    const { body } = await service.request('GET /openapi.json');
    const operations = Object.values(body.paths).flatMap((methods) => Object.values(methods));

    for (const { summary, responses } of operations) {
      expect(summary).toMatch(/\w/);
      expect(Object.keys(responses).join()).toMatch(/^20\d,(304,)?400,.*429,500,503$/);
    }
    const described = JSON.stringify(operations);
    expect(Object.keys(ERROR_STATUS).filter((code) => !described.includes(`\`${code}\``))).toEqual([]);
  });

  it('is shown at /docs', async () => {
    expect((await service.request('GET /docs')).body).toContain('<title>Fourfold API</title>');
  });
});

it('is live and ready', async () => {
  expect((await service.request('GET /health/live')).body).toEqual({ status: 'ok' });
  expect(await service.anyone.readiness()).toMatchObject({
    status: 'ok',
    projections: [
      { name: 'games', state: 'live' },
      { name: 'rankings', state: 'live' },
      { name: 'tournaments', state: 'live' },
    ],
  });
});

it('has its players, games, keys and ranking after a restart', async () => {
  const finished = await service.play(ola, jan, FIRST_WINS);
  const { id } = await service.play(ola, jan);
  const moved = await ola.dropDisc(id, 4, { idempotencyKey: 'before' });
  const ranking = await ola.ranking();

  await restart();

  expect(await ola.game(finished.id)).toEqual(withoutEvents(finished));
  expect(await ola.ranking()).toEqual(ranking);
  expect(await ola.dropDisc(id, 4, { idempotencyKey: 'before' })).toEqual(moved);
  expect((await jan.dropDisc(id, 4)).moves).toEqual([4, 4]);
});

it('keeps names in one table, and tokens and keys in none', async () => {
  await jan.createGame({ opponent: 'Aleksandra', idempotencyKey: 'a key in words' });
  await jan.games();

  await restart(async ({ database }) => {
    expect(await tablesWith(database, 'Aleksandra')).toEqual(['players']);
    expect([await tablesWith(database, ola.token), await tablesWith(database, 'a key in words')]).toEqual([
      [],
      [],
    ]);
    expect(firstBreakInChain(await database.query('SELECT * FROM events ORDER BY position'))).toBeNull();
  });
});

it('stores keys and fingerprints as documented, so that a retry works across releases', async () => {
  const { id } = await ola.createGame({ opponent: 'Jan', idempotencyKey: 'create' });
  await jan.joinGame(id, { idempotencyKey: 'join' });
  await ola.dropDisc(id, 4, { idempotencyKey: 'move', expectedVersion: 2 });
  await jan.dropDisc(id, 4, { idempotencyKey: 'move' });
  await jan.resign(id, { idempotencyKey: 'resign' });
  const sha256 = (text) => createHash('sha256').update(text).digest();

  await restart(async ({ database }) => {
    expect(
      await database.query('SELECT key_hash, fingerprint FROM events WHERE stream = $1 ORDER BY version', [
        `game-${id}`,
      ]),
    ).toEqual(
      [
        [
          `["${ola.id}","create"]`,
          `{"color":"red","columns":7,"command":"CreateGame","connect":4,"invited":"${jan.id}","rated":true,"rows":6}`,
        ],
        [`["${jan.id}","join"]`, `{"command":"JoinGame","stream":"game-${id}"}`],
        [
          `["${ola.id}","move"]`,
          `{"column":4,"command":"DropDisc","expectedVersion":2,"stream":"game-${id}"}`,
        ],
        [`["${jan.id}","move"]`, `{"column":4,"command":"DropDisc","stream":"game-${id}"}`],
        [`["${jan.id}","resign"]`, `{"command":"Resign","stream":"game-${id}"}`],
      ].map(([key, request]) => ({ key_hash: sha256(key), fingerprint: sha256(request) })),
    );
  });
});

it('pages the projections like any list', async () => {
  const first = (await service.request('GET /v1/admin/projections?limit=1', { as: { token: ADMIN_TOKEN } }))
    .body;
  const second = (
    await service.request(`GET /v1/admin/projections?cursor=${first.next}`, { as: { token: ADMIN_TOKEN } })
  ).body;

  expect([first, second]).toMatchObject([
    { items: [{ name: 'games' }] },
    { items: [{ name: 'rankings' }, { name: 'tournaments' }], next: null },
  ]);
});

it('owns up when an event that it cannot fold halts the games projection, and play goes on', async () => {
  const broken = await service.play(ola, jan);
  await restart(({ writer }) =>
    writer.append(appendTo(`game-${broken.id}`, 2, [{ type: 'FromTheFuture', data: {} }])),
  );
  await eventually(async () => expect((await service.anyone.readiness()).status).toBe('degraded'));

  const finished = await service.play(ola, jan, FIRST_WINS);
  const [game, ranking] = [
    await service.request(`GET /v1/games/${finished.id}`),
    await service.request('GET /v1/rankings'),
  ];

  expect([game.headers['fourfold-stale'], game.body]).toEqual(['11', withoutEvents(finished)]);
  expect([ranking.headers['fourfold-stale'], ranking.body.items[0].wins]).toEqual([undefined, 3]);
  const heard = [];
  await ola.withOptions({ onStale: (events) => heard.push(events) }).game(finished.id);
  expect(heard).toEqual([11]);
  expect(await refusal(ola.dropDisc(broken.id, 1))).toBe('500 internal');
  expect((await ola.tournaments()).items).toEqual([]);
  expect(await service.anyone.readiness()).toMatchObject({
    status: 'degraded',
    projections: [
      { state: 'halted', lag: 11 },
      { state: 'live', lag: 0 },
      { state: 'live', lag: 0 },
    ],
  });
});

it('records no game meanwhile, since it cannot tell whether the game would count twice', async () => {
  const { admin } = service;
  const { id } = await admin.createTournament({
    name: 'Cup',
    format: 'round-robin',
    venue: 'board',
    countResults: true,
  });
  await admin.enter(id, [ola.id, jan.id]);
  await admin.startTournament(id);

  expect(await refusal(admin.setResult(id, 1, { score: [1, 0] }))).toBe('503 unavailable');
  expect(await refusal(admin.recordGame({ first: ola.id, second: jan.id, winner: 'draw' }))).toBe(
    '503 unavailable',
  );
  expect(await admin.setResult(id, 1, { score: [1, 0], recordAnyway: true })).toMatchObject({
    finished: true,
  });
});

it('owns up when that leaves a suspended player’s games in doubt', async () => {
  await service.admin.suspend((await service.register()).id);

  await eventually(async () =>
    expect((await service.anyone.readiness()).reactors).toMatchObject([
      { name: 'departures', state: 'stuck' },
      { name: 'tournaments', state: 'live' },
    ]),
  );
  expect(await scrape(service.url)).toMatchObject({ 'fourfold_reactor_stuck{reactor="departures"}': 1 });
});

it('gives no download that would lack games meanwhile, and still erases the notes on them', async () => {
  const [eva, max] = [await service.register(), await service.register()];
  const { id } = await service.play(eva, max, [1]);
  await service.admin.cancelGame(id, { note: 'Eva had to leave' });

  expect(await refusal(eva.exportMe())).toBe('503 unavailable');
  await service.admin.erase(eva.id);
  expect((await service.admin.audit(id)).items.at(-1).note).toBeNull();
});

describe('with the rate limit on', () => {
  beforeAll(() => restart(undefined, { FOURFOLD_RATE_LIMIT: 'on', FOURFOLD_TRUST_PROXY: 'on' }));

  const remaining = async (options) =>
    Number((await service.request('GET /v1/me', options)).headers['x-ratelimit-remaining']);
  const from = (addresses) => ({ 'x-forwarded-for': addresses });

  it('allows an address 120 registrations a minute, whatever it claims to be before the proxy', async () => {
    const register = (n, address) =>
      service.request('POST /v1/players', {
        headers: from(`192.0.2.${n}, ${address}`),
        body: { name: `Bot ${n}` },
      });
    const statuses = [];
    for (let n = 1; n <= 120; n++) statuses.push((await register(n, '198.51.100.1')).status);

    const refused = await register(121, '198.51.100.1');

    expect(statuses).toEqual(Array(120).fill(201));
    expect(refused.body).toMatchObject({ status: 429, code: 'rate-limited' });
    expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0);
    expect((await register(121, '198.51.100.2')).status).toBe(201);
  });

  it('counts a known token apart from its address', async () => {
    const headers = from('198.51.100.3');

    expect([await remaining({ as: ola, headers }), await remaining({ as: ola, headers })]).toEqual([
      999, 999,
    ]);
  });
});
