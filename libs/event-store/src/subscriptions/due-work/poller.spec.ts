import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { REST_MS } from '../subscription.js';
import { Poller } from './poller.js';

const EVERY_MS = 500;

let feed, lag, dueAt, looks, sent, work, poller;

beforeEach(() => {
  jest.useFakeTimers({ now: 0 });
  [lag, dueAt, looks, sent] = [0, new Map(), 0, []];
  feed = { isQuiet: true, onEvents: (subscriber) => (feed.move = subscriber) };
  work = {
    name: 'test',
    projection: 'games',
    everyMs: EVERY_MS,
    limit: 2,
    async find({ withinMs, except, limit }) {
      looks++;
      const due = [...dueAt].filter(([id, at]) => Date.now() + withinMs >= at && !except.includes(id));
      return due.map(([id]) => id).slice(0, limit);
    },
    async send(id) {
      sent.push([id, Date.now()]);
      dueAt.delete(id);
    },
  };
  poller = new Poller({ untilFresh: async () => lag }, feed);
  poller.register(work);
  poller.onApplicationBootstrap();
});
afterEach(() => jest.useRealTimers());

it('rests while the log is quiet and nothing is coming due', async () => {
  await jest.advanceTimersByTimeAsync(3 * REST_MS - 1);

  expect(looks).toBe(3);
});

it('does not rest on a read model that is behind', async () => {
  lag = 1;
  await jest.advanceTimersByTimeAsync(REST_MS);
  looks = 0;

  await jest.advanceTimersByTimeAsync(REST_MS);

  expect(looks).toBe(REST_MS / EVERY_MS);
});

it('is on time for what comes due while the log is quiet', async () => {
  dueAt.set('game', 2.5 * REST_MS);

  await jest.advanceTimersByTimeAsync(4 * REST_MS);

  expect(sent).toEqual([['game', 2.5 * REST_MS]]);
});

it('wakes when the log moves', async () => {
  await jest.advanceTimersByTimeAsync(2000);

  feed.isQuiet = false;
  dueAt.set('game', 0);
  feed.move([]);
  await jest.advanceTimersByTimeAsync(REST_MS);

  expect(sent).toEqual([['game', 2000 + EVERY_MS]]);
});

it('does at once what an event is known to have made due', async () => {
  await jest.advanceTimersByTimeAsync(2000);
  work.dueAfter = (events) => events.map(({ stream }) => stream);

  feed.move([{ stream: 'game' }]);
  await jest.advanceTimersByTimeAsync(0);

  expect(sent).toEqual([['game', 2000]]);
});

it('sends a command once more, at once, if events made its row due while it was under way', async () => {
  const releases = [];
  work.send = (id) => new Promise((resolve) => (sent.push(id), releases.push(resolve)));
  work.dueAfter = () => ['round'];

  for (let result = 0; result < 3; result++) feed.move([]);
  expect(sent).toEqual(['round']);
  while (releases.length > 0) {
    releases.shift()();
    await jest.advanceTimersByTimeAsync(0);
  }

  expect(sent).toEqual(['round', 'round']);
});

it('has one command under way for a row, and no more than its limit in all, and a stop waits for them', async () => {
  const releases = [];
  work.send = (id) => new Promise((resolve) => (sent.push(id), releases.push(resolve)));
  work.dueAfter = () => ['a', 'b', 'c'];
  dueAt = new Map(['a', 'b', 'c'].map((id) => [id, 0]));

  feed.move([]);
  await jest.advanceTimersByTimeAsync(2 * REST_MS);
  let hasStopped = false;
  const stopping = poller.onModuleDestroy().then(() => (hasStopped = true));
  await jest.advanceTimersByTimeAsync(REST_MS);

  expect([sent, hasStopped]).toEqual([['a', 'b'], false]);
  for (const release of releases) release();
  await stopping;
});

it('lets a row that keeps failing neither hold up the others nor fill the node’s log', async () => {
  const error = jest.spyOn(Logger.prototype, 'error').mockImplementation(() => undefined);
  const { send } = work;
  work.send = (id) => (id === 'damaged' ? Promise.reject(new Error('no')) : send(id));
  dueAt = new Map(['damaged', 'a', 'b'].map((id) => [id, 0]));

  await jest.advanceTimersByTimeAsync(2 * REST_MS);

  expect([sent.map(([id]) => id), error.mock.calls.length]).toEqual([['a', 'b'], 1]);
  error.mockRestore();
});

it.each(['find', 'dueAfter'])('shares its limit among the owners that %s tells of', async (source) => {
  work.send = (id) => new Promise(() => sent.push(id));
  const due = ['ola 1', 'ola 2', 'ola 3', 'jan 1', 'jan 2', 'eva 1'];
  work[source] = () => due.map((id) => ({ id, owner: id.slice(0, 3) }));

  feed.move([]);
  await jest.advanceTimersByTimeAsync(2 * REST_MS);

  expect(sent).toEqual(['ola 1', 'ola 2', 'jan 1', 'eva 1']);
});
