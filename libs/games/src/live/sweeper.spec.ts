import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { REST_MS } from '#event-store';
import { Sweeper } from './sweeper.js';

const EVERY_MS = 500;

let feed, lag, dueAt, looks, sentAt;

beforeEach(() => {
  jest.useFakeTimers({ now: 0 });
  [lag, dueAt, looks, sentAt] = [0, Infinity, 0, []];
  feed = { isQuiet: true, subscribe: (listener) => (feed.move = listener) };
  const execute = async () => (sentAt.push(Date.now()), (dueAt = Infinity), { events: [] });

  new Sweeper({ execute }, { untilFresh: async () => lag }, feed).every(EVERY_MS, async (withinMs) => {
    looks++;
    return Date.now() + withinMs >= dueAt ? [{ gameId: 'game' }] : [];
  });
});
afterEach(() => jest.useRealTimers());

it('rests while the log is quiet and nothing is coming due', async () => {
  await jest.advanceTimersByTimeAsync(3 * REST_MS);

  expect(looks).toBe(3);
});

it('does not rest on a read model that is behind', async () => {
  lag = 1;

  await jest.advanceTimersByTimeAsync(REST_MS);

  expect(looks).toBe(REST_MS / EVERY_MS);
});

it('is on time for a game that comes due while the log is quiet', async () => {
  dueAt = 2.5 * REST_MS;

  await jest.advanceTimersByTimeAsync(4 * REST_MS);

  expect(sentAt).toEqual([2.5 * REST_MS]);
});

it('wakes when the log moves', async () => {
  await jest.advanceTimersByTimeAsync(2000);

  [feed.isQuiet, dueAt] = [false, 0];
  feed.move();
  await jest.advanceTimersByTimeAsync(REST_MS);

  expect(sentAt).toEqual([2000 + EVERY_MS]);
});
