import { expect, it } from '@jest/globals';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase, holdLock } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor, refusal } from '../support/service.js';

const LOCK_THE_LOG = `SELECT pg_advisory_xact_lock(x'666f7572'::integer, 1)`;

async function startNode(changes) {
  const location = await createDatabase();
  const node = await serve({ ...environmentFor(location), FOURFOLD_POOL_SIZE: '3', ...changes });
  const service = await connectTo(node.url);
  const hasQueued = (length) =>
    eventually(async () => expect((await scrape(node.url)).fourfold_queued_requests).toBe(length));
  return { node, location, hasQueued, ola: await service.register(), ...service };
}

it.concurrent(
  'a full queue turns requests away, also after their senders have hung up, and then drains',
  async () => {
    const { url, location, hasQueued, ola, request } = await startNode({ FOURFOLD_MAX_QUEUE: '20' });
    const release = await holdLock(location.url, LOCK_THE_LOG);
    const impatience = new AbortController();
    const patient = Array.from({ length: 10 }, () => refusal(ola.createGame()));
    for (let n = 0; n < 10; n++)
      ola
        .withOptions({ signal: impatience.signal })
        .createGame()
        .catch(() => undefined);
    await hasQueued(20);
    impatience.abort();

    const turnedAway = await Promise.all(
      Array.from({ length: 100 }, () => request('POST /v1/games', { as: ola })),
    );

    expect(turnedAway).toMatchObject(
      Array(100).fill({
        status: 503,
        headers: { 'retry-after': '1' },
        body: { detail: 'This node is overloaded. Try again in a moment.' },
      }),
    );
    // Readiness is not turned away. It says no by itself, once the lock has been held for 3 seconds.
    const { body } = await request('GET /health/ready');
    expect(body.detail ?? body.status).toMatch(/^ok$|^The database does not take commands/);
    await release();
    expect(await Promise.all(patient)).toEqual(Array(10).fill('accepted'));
    await hasQueued(0);
    expect((await ola.games()).items).toHaveLength(20);
    expect(
      (await scrape(url))['fourfold_commands_total{method="POST",route="/v1/games",outcome="accepted"}'],
    ).toBe(20);
  },
);

it.concurrent('commands that wait on a slow database at SIGTERM are committed and answered', async () => {
  const { node, url, location, hasQueued, ola } = await startNode({ FOURFOLD_POOL_SIZE: '2' });
  const release = await holdLock(location.url, LOCK_THE_LOG);
  const replies = Array.from({ length: 30 }, () => refusal(ola.createGame()));
  await hasQueued(30);

  node.kill('SIGTERM');
  await eventually(() => expect(fetch(`${url}/health/ready`)).rejects.toThrow());
  await release();

  expect(await Promise.all(replies)).toEqual(Array(30).fill('accepted'));
  expect((await node.ended).code).toBe(0);
});

it.concurrent(
  'a database that is slow on every connection is waited for, and not taken to be away',
  async () => {
    const { location, ola } = await startNode({ FOURFOLD_POOL_SIZE: '1' });
    const release = await holdLock(location.url, LOCK_THE_LOG);

    const reply = refusal(ola.createGame());
    await sleep(4500).then(release);

    expect(await reply).toBe('accepted');
  },
);

it.concurrent(
  'a request that dribbles in is refused, holds no place in the queue, and ends no stream',
  async () => {
    const { url, ola } = await startNode({ FOURFOLD_MAX_QUEUE: '1' });
    const stream = (await fetch(`${url}/v1/stream`)).body.pipeThrough(new TextDecoderStream()).getReader();
    await stream.read();
    const head = 'POST /v1/players HTTP/1.1\r\nHost: x\r\n';
    const replies = [`${head}X-Slow: `, `${head}Content-Length: 1000\r\n\r\n`].map(async (start) => {
      const socket = connect(new URL(url).port, '127.0.0.1')
        .setEncoding('utf8')
        .on('error', () => undefined);
      socket.write(start);
      const drip = setInterval(() => socket.write('x'), 700);
      const [reply] = await once(socket, 'data').finally(() => clearInterval(drip));
      return reply;
    });
    await sleep(1000);
    await ola.me();

    expect(await Promise.all(replies)).toEqual(
      Array(2).fill(expect.stringMatching(/^HTTP\/1.1 408 [^]*"code":"request-timeout"/)),
    );
    await ola.createGame();
    expect((await stream.read()).done).toBe(false);
    await stream.cancel();
  },
);

it.concurrent('streams that wait to be let in are bounded too, and keep out no command', async () => {
  const { url, location, ola } = await startNode({
    FOURFOLD_MAX_STREAMS: '2',
    FOURFOLD_MAX_QUEUE: '1',
    FOURFOLD_POOL_SIZE: '9',
  });
  const release = await holdLock(location.url, 'LOCK TABLE players');
  const statuses = [];
  const open = () => fetch(`${url}/v1/me/stream`, { headers: { authorization: 'Bearer unknown' } });

  const replies = Array.from({ length: 10 }, () => open().then(({ status }) => statuses.push(status)));

  await eventually(() => expect(statuses).toEqual(Array(8).fill(503)));
  expect(await refusal(ola.withToken('').createGame())).toBe('401 unauthenticated');
  await release().then(() => Promise.all(replies));
  expect(statuses.slice(8)).toEqual([401, 401]);
});
