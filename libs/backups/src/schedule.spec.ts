import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { Schedule } from './schedule.js';

const HOUR = 3_600_000;

let made, tries, isBroken;

beforeEach(() => {
  jest.useFakeTimers({ now: 0 });
  [made, tries, isBroken] = [[], 0, false];
  const backups = {
    folder: 'backups',
    ofThisLog: async () => made.map((time) => ({ madeAt: new Date(time).toISOString() })),
    async make() {
      tries++;
      if (isBroken) throw new Error('The disk is full');
      made.push(Date.now());
    },
  };
  new Schedule(backups, { head: async () => ({ position: 1 }) }).onApplicationBootstrap();
});
afterEach(() => jest.useRealTimers());

it('makes one a day', async () => {
  await jest.advanceTimersByTimeAsync(60 * HOUR);

  expect(made).toEqual([0, 24 * HOUR, 48 * HOUR]);
});

it.each([
  ['the machine has slept for a day', 24 * HOUR],
  ['a clock that was ahead is put right', -HOUR],
])('makes one soon after %s', async (_, now) => {
  await jest.advanceTimersByTimeAsync(0);

  jest.setSystemTime(now);
  await jest.advanceTimersByTimeAsync(60_000);

  expect(made).toHaveLength(2);
});

it('tries again each quarter of an hour while it fails', async () => {
  await jest.advanceTimersByTimeAsync(24 * HOUR - 1);
  [tries, isBroken] = [0, true];

  await jest.advanceTimersByTimeAsync(HOUR);

  expect(tries).toBe(4);
});
