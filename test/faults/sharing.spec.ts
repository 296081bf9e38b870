import { expect, it } from '@jest/globals';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import { createDatabase, holdLock } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { flood } from '../support/flood.js';
import { scrape } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import { ADMIN_TOKEN, connectTo, environmentFor, FIRST_WINS } from '../support/service.js';

/** Its reply is more than the kernel takes in for a socket. */
const CENTURY = '/v1/stats?from=1927-01-01&to=2027-01-01';

async function startNode(changes) {
  const location = await createDatabase();
  const { url } = await serve({
    ...environmentFor(location),
    FOURFOLD_POOL_SIZE: '',
    FOURFOLD_RATE_LIMIT: 'on',
    ...changes,
  });
  const service = await connectTo(url);
  const [ola, jan] = [await service.register(), await service.register()];
  await service.play(ola, jan, FIRST_WINS);
  const hasReads = (length) =>
    eventually(async () => expect((await scrape(url)).fourfold_queued_reads).toBe(length));
  return { location, ola, jan, hasReads, ...service };
}

it('a stranger’s reads that stand still are refused past their share, and keep out no command and no player’s read', async () => {
  const { url, location, ola, jan, play, request, hasReads } = await startNode({ FOURFOLD_MAX_QUEUE: '20' });
  const release = await holdLock(location.url, 'LOCK TABLE tournament_rows');

  const { statuses, hangUp } = await flood(url, { count: 50, pathOf: () => '/v1/tournaments' });

  await eventually(() => expect(statuses).toEqual({ 429: 36 }));
  expect(await request('GET /v1/rankings')).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  await play(ola, jan, FIRST_WINS);
  expect((await ola.ranking()).items[0]).toMatchObject({ player: { id: ola.id }, wins: 2 });
  hangUp();
  await hasReads(4);
  await release();
  await hasReads(0);
});

it('made-up tokens share their queries, and so leave the pool to others', async () => {
  const { url, location, ola, jan, play } = await startNode();
  const release = await holdLock(location.url, 'LOCK TABLE credentials');

  const { statuses, hangUp } = await flood(url, { count: 200, pathOf: () => '/v1/me', token: 'made-up' });

  await eventually(async () => expect((await scrape(url)).fourfold_queued_requests).toBe(200));
  await play(ola, jan, FIRST_WINS);
  await release();
  await eventually(() => expect(statuses).toEqual({ 401: 200 }));
  hangUp();
});

it('reads over the rate limit leave their address its commands, its keys and the web app', async () => {
  const { url, request, admin } = await startNode();
  const display = await admin.createKey('Wall', 'reader');
  await request('GET /v1/boards', { as: display });

  await eventually(async () => {
    const { statuses, hangUp } = await flood(url, { count: 1500, pathOf: () => '/v1/club' });
    const others = [
      await fetch(`${url}/v1/games`, { method: 'POST' }),
      await fetch(url),
      await request('GET /v1/club', { as: display }),
      await request('GET /v1/club', { as: { token: ADMIN_TOKEN } }),
    ];
    const after = await request('GET /v1/club');
    hangUp();
    expect([statuses[429] > 0, after.status]).toEqual([true, 429]);
    expect(others.map(({ status }) => status)).toEqual([401, 200, 200, 200]);
  });
});

it('a school of 300 behind one address, with no tokens, all open the ranking together', async () => {
  const { url } = await startNode();
  const paths = ['/v1/rankings?from=2020-01-01', '/v1/stats', '/v1/seasons'];

  const { statuses, hangUp } = await flood(url, { count: 900, pathOf: (index) => paths[index % 3] });

  await eventually(() => expect(statuses).toEqual({ 200: 900 }));
  hangUp();
});

it('requests that are pipelined and never read do not fill a small heap', async () => {
  const { url, ola, jan, play } = await startNode({
    NODE_OPTIONS: '--max-old-space-size=160',
    FOURFOLD_RATE_LIMIT: 'off',
  });
  const { id } = await ola.createGame({ columns: 100, rows: 100 });

  for (const [count, depth] of [
    [60, 2000],
    [200, 90],
  ]) {
    for (const path of [`/v1/games/${id}?format=text`, '/metrics']) {
      const pathOf = () => ['/v1/stream', ...Array(depth).fill(path)];
      const { hangUp } = await flood(url, { count, pathOf, reads: () => false });
      expect((await play(ola, jan, FIRST_WINS)).status).toBe('finished');
      hangUp();
    }
  }
});

it('a read that is pipelined behind a stream holds no place, and one behind a read is answered', async () => {
  const { url } = await startNode();

  const behindStream = await flood(url, {
    count: 2,
    pathOf: () => ['/v1/stream', '/v1/boards', '/v1/boards'],
  });
  await eventually(() => expect(behindStream.statuses).toEqual({ 200: 2 }));
  const behindRead = await flood(url, { count: 1, pathOf: () => ['/v1/boards', '/v1/boards', '/v1/stream'] });

  await eventually(async () =>
    expect(await scrape(url)).toMatchObject({ fourfold_open_streams: 3, fourfold_queued_reads: 0 }),
  );
  for (const { hangUp } of [behindStream, behindRead]) hangUp();
});

it('a pupil who leaves replies unread in all of the school’s places loses one to a classmate', async () => {
  const { url, ola, jan, hasReads } = await startNode();
  const unread = { count: 4, pathOf: () => CENTURY, reads: () => false };
  const floods = [await flood(url, unread), await flood(url, { ...unread, token: ola.token })];
  await hasReads(8);

  expect((await jan.withOptions({ timeoutMs: 60_000 }).ranking()).items).toHaveLength(2);
  for (const { hangUp } of floods) hangUp();
});

it('an admin who stops reading is not cut off, and keeps no place', async () => {
  const { url, hasReads } = await startNode();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };

  const reply = await new Promise((resolve) => get(url + CENTURY, { headers }, resolve));

  await hasReads(0);
  expect((await json(reply)).days).toHaveLength(36_525);
});

it('a client that takes nothing of its reply is cut off, and its place is free again', async () => {
  const { url, hasReads } = await startNode();

  const { hangUp } = await flood(url, { count: 2, pathOf: () => CENTURY, reads: () => false });

  await hasReads(2);
  await hasReads(0);
  hangUp();
});
