import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { EventFailed, REST_MS, RETRY_MS, Subscription } from './subscription.js';

const GATHER_MS = 100;

let log, checkpoint, batches, subscriber, subscription, wake;

beforeEach(async () => {
  jest.useFakeTimers();
  Logger.overrideLogger(false);
  [log, batches, checkpoint] = [[], [], { position: 0, isLost: false }];
  const feed = {
    onEvents: (listener) => ((wake = listener), () => undefined),
    read: async (after, upTo, _head, { limit }) => log.slice(after, upTo).slice(0, limit),
  };
  subscriber = {
    reads: { limit: 3 },
    gatherMs: () => GATHER_MS,
    readCheckpoint: jest.fn(async () => ({ ...checkpoint, head: { position: log.length } })),
    async handle({ upTo, events }) {
      batches.push(events.map(({ position }) => position));
      const poison = events.find(({ isPoison }) => isPoison);
      checkpoint.position = poison ? poison.position - 1 : upTo;
      if (poison) throw new EventFailed(poison.position, 'poison');
      return upTo;
    },
    lost: jest.fn(),
  };
  subscription = new Subscription(feed, subscriber);
  subscription.start();
  await jest.advanceTimersByTimeAsync(0);
});
afterEach(() => jest.useRealTimers());

function append(...events) {
  for (const event of events) log.push({ position: log.length + 1, ...event });
  wake();
}

it('is woken by new events, and lets them gather into one batch', async () => {
  append({});
  await jest.advanceTimersByTimeAsync(GATHER_MS / 2);
  append({});
  await jest.advanceTimersByTimeAsync(GATHER_MS / 2);

  expect(batches).toEqual([[1, 2]]);
});

it('goes on without a pause while it is behind, and then rests', async () => {
  append({}, {}, {}, {}, {});
  await jest.advanceTimersByTimeAsync(GATHER_MS);
  expect(batches).toEqual([
    [1, 2, 3],
    [4, 5],
  ]);
  subscriber.readCheckpoint.mockClear();

  await jest.advanceTimersByTimeAsync(REST_MS - 1);

  expect(subscriber.readCheckpoint).not.toHaveBeenCalled();
});

it('halts before an event that fails, and tries it once a second, however busy the log is', async () => {
  append({}, { isPoison: true }, {});
  await jest.advanceTimersByTimeAsync(GATHER_MS);
  for (let waited = 0; waited < 2 * RETRY_MS; waited += GATHER_MS) {
    wake();
    await jest.advanceTimersByTimeAsync(GATHER_MS);
  }
  expect(batches).toEqual([[1, 2, 3], [2], [2]]);
  expect(subscription.whyHalted(checkpoint)).toBe('Event 2 cannot be applied: poison');

  log[1].isPoison = false;
  await jest.advanceTimersByTimeAsync(RETRY_MS);

  expect([checkpoint.position, subscription.isHalted]).toEqual([3, false]);
});

it('hands on nothing while the log has lost its checkpoint', async () => {
  checkpoint.isLost = true;

  append({}, {});
  await jest.advanceTimersByTimeAsync(2 * REST_MS);

  expect([batches, subscription.isHalted]).toEqual([[], true]);
  expect(subscriber.lost).toHaveBeenCalled();
});

it('tries again after any other error, and is not halted by it', async () => {
  subscriber.readCheckpoint.mockRejectedValueOnce(new Error('The database is away'));

  append({});
  await jest.advanceTimersByTimeAsync(GATHER_MS);
  expect([batches, subscription.isHalted]).toEqual([[], false]);

  await jest.advanceTimersByTimeAsync(RETRY_MS);
  expect(batches).toEqual([[1]]);
});

it('looks again when a subscriber says that its wait is over', async () => {
  subscriber.readCheckpoint.mockResolvedValueOnce({ waitMs: 5000 });

  append({});
  await jest.advanceTimersByTimeAsync(GATHER_MS + 4999);
  expect(batches).toEqual([]);

  await jest.advanceTimersByTimeAsync(1);
  expect(batches).toEqual([[1]]);
});
