import { beforeAll, expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import {
  ADMIN_TOKEN,
  connectTo,
  environmentFor,
  FIRST_WINS,
  refusal,
  startService,
} from '../support/service.js';
import { openRaw } from '../support/streams.js';

const MOVES = 'method="POST",route="/v1/games/:id/moves"';

let node, service, ola, jan, game;

beforeAll(async () => {
  node = await serve({ ...environmentFor(await createDatabase()), LOG_LEVEL: 'trace' });
  service = await connectTo(node.url);
  [ola, jan] = [await service.register('Aleksandra'), await service.register('Jan')];
  game = await service.play(ola, jan, FIRST_WINS);
});

it('has metrics for commands, latency, batches, projections and streams', async () => {
  await refusal(jan.dropDisc(game.id, 1));
  await Promise.all([ola.games(), ola.ranking(), service.request('GET /no/such/route')]);
  await openRaw(`${node.url}/v1/stream`);

  const metrics = await scrape(node.url);

  expect(metrics).toMatchObject({
    [`fourfold_commands_total{${MOVES},outcome="accepted"}`]: 7,
    [`fourfold_commands_total{${MOVES},outcome="game-over"}`]: 1,
    [`fourfold_request_duration_seconds_count{${MOVES},status="200"}`]: 7,
    'fourfold_append_batch_size_bucket{le="1"}': 11,
    'fourfold_projection_lag_events{projection="games"}': 0,
    'fourfold_projection_halted{projection="rankings"}': 0,
    'fourfold_reactor_lag_events{reactor="departures"}': expect.any(Number),
    'fourfold_reactor_stuck{reactor="departures"}': 0,
    fourfold_open_streams: 1,
    fourfold_queued_requests: 0,
    fourfold_database_up: 1,
    process_resident_memory_bytes: expect.any(Number),
  });
  expect(metrics[`fourfold_request_duration_seconds_sum{${MOVES},status="200"}`]).toBeGreaterThan(0);
  expect(Object.keys(metrics).join()).not.toMatch(new RegExp(`${game.id}|such`));
});

it('counts the club’s games and players, also those that the node has not seen', async () => {
  const before = await startService();
  const [ewa, tom, gone] = [await before.register(), await before.register(), await before.register()];
  await before.registerBot();
  await before.admin.erase(gone.id);
  await before.play(ewa, tom, FIRST_WINS);
  await ewa.createGame();
  const { id } = await before.play(ewa, tom, [4, 4]);
  const { url, anyone } = await before.restart();
  const counts = (live, finished) =>
    eventually(async () =>
      expect(await scrape(url)).toMatchObject({
        fourfold_live_games: live,
        fourfold_finished_games: finished,
        'fourfold_players{kind="people"}': 2,
        'fourfold_players{kind="bots"}': 1,
      }),
    );

  await counts(1, 1);
  await anyone.withToken(ewa.token).resign(id);
  await counts(0, 2);
});

it.each(['GET /v1/rankings', 'POST /v1/games', 'GET /nothing', 'GET /v1/players/%ff', 'GET /metrics'])(
  'has security headers on %s',
  async (line) => {
    const [method, path] = line.split(' ');

    expect(Object.fromEntries((await fetch(node.url + path, { method })).headers)).toMatchObject({
      'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'no-referrer',
    });
  },
);

it('lets /docs load its own scripts, and no others', async () => {
  expect((await service.request('GET /docs')).headers['content-security-policy']).toMatch(
    /^default-src 'self'; style-src/,
  );
});

it('logs JSON with request ids, and no token or name, wherever a client has put one', async () => {
  const { requestId } = await ola.resign(ola.token).catch((error) => error);
  await service.request(`GET /v1/players/${jan.token}?token=${ADMIN_TOKEN}&player=Aleksandra`, { as: ola });
  await service.admin.head();
  const { token } = await ola.replaceToken();

  const { stderr } = await node.kill('SIGTERM');

  const entries = stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(entries.filter((entry) => entry.requestId === requestId)).toMatchObject([
    { level: 'info', msg: 'Command refused', code: 'game-not-found', player: ola.id },
    { level: 'debug', msg: 'Request answered', route: '/v1/games/:id/resign', status: 404 },
  ]);
  expect(
    [ola.token, jan.token, token, ADMIN_TOKEN, 'Aleksandra'].filter((secret) => stderr.includes(secret)),
  ).toEqual([]);
});
