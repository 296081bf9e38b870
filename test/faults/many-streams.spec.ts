import { expect, it } from '@jest/globals';
import { once } from 'node:events';
import { connect } from 'node:net';
import { atEnd } from '../support/cleanup.js';
import { createDatabase, holdLock, runSql } from '../support/databases.js';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { ADMIN_TOKEN, connectTo, environmentFor } from '../support/service.js';
import { listen } from '../support/streams.js';

async function startNode(settings) {
  const location = await createDatabase();
  const { url } = await serve({
    ...environmentFor(location),
    FOURFOLD_RATE_LIMIT: 'on',
    FOURFOLD_TRUST_PROXY: 'on',
    FOURFOLD_POOL_SIZE: '10',
    ...settings,
  });

  /** Its reader takes next to nothing, until the socket is resumed. */
  function ask(path, address, token) {
    const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
    const bearer = token ? `Authorization: Bearer ${token}\r\n` : '';
    socket.write(`GET ${path} HTTP/1.1\r\nHost: club\r\nX-Forwarded-For: 10.0.0.${address}\r\n${bearer}\r\n`);
    atEnd(() => socket.destroy());
    const answer = once(socket, 'readable').then(() => {
      const head = String(socket.read());
      return head.slice(9, 12) + (/retry-after: \d/i.test(head) ? ', retry' : '');
    });
    return { socket, answer };
  }

  /** How many of each answer. */
  async function open(count, address, token) {
    const answers = {};
    for (let opened = 0; opened < count; opened++) {
      const answer = await ask('/v1/stream', address, token).answer;
      answers[answer] = (answers[answer] ?? 0) + 1;
    }
    return answers;
  }
  return { location, ask, open, ...(await connectTo(url)) };
}

it('nobody can take all of a node’s streams, and a key always finds room', async () => {
  const { open, ask, register } = await startNode({ FOURFOLD_MAX_STREAMS: '80' });
  const [ola, ...others] = await Promise.all(range(1, 6).map(() => register()));
  const oldest = ask('/v1/stream', 1);
  await oldest.answer;

  expect(await open(25, 1)).toEqual({ 200: 19, '429, retry': 6 });
  expect(await open(1, 1, 'made-up')).toEqual({ '429, retry': 1 });
  expect(await open(20, 2)).toEqual({ 200: 20 });
  expect(await open(1, 3)).toEqual({ '503, retry': 1 });

  expect(await open(11, 1, others[0].token)).toEqual({ 200: 10, '429, retry': 1 });
  expect(await open(1, 2, others[0].token)).toEqual({ '429, retry': 1 });
  expect(await open(10, 1, others[1].token)).toEqual({ 200: 10 });
  expect(await open(1, 1, others[2].token)).toEqual({ '429, retry': 1 });

  for (const { token } of others.slice(3)) expect(await open(10, 2, token)).toEqual({ 200: 10 });
  expect(await open(1, 3, ola.token)).toEqual({ '503, retry': 1 });
  expect(await open(1, 1, ADMIN_TOKEN)).toEqual({ 200: 1 });
  await eventually(() => expect(oldest.socket.resume().destroyed).toBe(true));
});

it('a stream that has ended, or was never opened, leaves its place', async () => {
  const { open, ask } = await startNode({ FOURFOLD_MAX_STREAMS: '1' });
  const { socket, answer } = ask('/v1/stream', 1);
  expect(await answer).toBe('200');

  socket.destroy();

  await eventually(async () => expect(await ask('/v1/games/none/stream', 1).answer).toBe('404'));
  expect(await ask('/v1/stream?after=99', 1).answer).toBe('400');
  expect(await open(1, 1)).toEqual({ 200: 1 });
});

it('streams that open while the log cannot be read leave the pool to others, and all get in', async () => {
  const { location, ask, register, play, anyone } = await startNode();
  const { id } = await play(await register(), await register(), [1, 2]);
  const paths = ['/v1/stream?after=0', `/v1/games/${id}/stream?after=0`];
  const release = await holdLock(location.url, 'LOCK TABLE events');

  const crowd = range(1, 400).map((index) => ask(paths[index % 2], 1));
  await Promise.all(crowd.map(({ socket }) => once(socket, 'connect')));
  for (let asked = 0; asked < 50; asked++) await ask('/v1/stream?after=x', 2).answer;
  const [waiting] = await runSql(
    location.url,
    `SELECT count(*)::integer FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
  );
  await release();

  expect(waiting.count).toBeLessThan(8);
  expect(new Set(await Promise.all(crowd.map(({ answer }) => answer)))).toEqual(new Set(['200']));
  const late = await listen(anyone, (client) => client.watchGame(id, { after: 2 }));
  await late.hasHeard('DiscDropped', 'DiscDropped');
});

it('a crowd gets each move once and in order, also those of it who come during the game', async () => {
  const { register, play, anyone } = await startNode({ FOURFOLD_RATE_LIMIT: 'off' });
  const players = [await register(), await register()];
  const { id } = await play(...players, [], { connect: 7 });
  const follow = (reader) => listen(reader, (client) => client.watchGame(id, { after: 2 }));
  const readers = await Promise.all([...range(1, 200).map(() => anyone), players[0]].map(follow));

  for (const move of range(0, 35)) {
    await players[move % 2].dropDisc(id, 1 + Math.floor(move / 6));
    readers.push(follow(move % 3 ? anyone : players[1]));
  }

  for (const { updates } of await Promise.all(readers))
    await eventually(() => expect(updates.map(({ game }) => game.version)).toEqual(range(3, 38)));
});
