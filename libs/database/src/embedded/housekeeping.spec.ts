import { Logger } from '@nestjs/common';
import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { startHousekeeping } from './housekeeping.js';

let query, answer, stop;

beforeEach(() => {
  jest.useFakeTimers();
  query = jest.fn(() => new Promise((resolve) => (answer = resolve)));
  stop = startHousekeeping({ query });
});
afterEach(() => {
  stop();
  jest.useRealTimers();
  jest.restoreAllMocks();
});

it('begins no round while one waits for the database, as behind an import', async () => {
  await jest.advanceTimersByTimeAsync(60_000);
  expect(query).toHaveBeenCalledTimes(1);

  answer([{ due: false }]);
  await jest.advanceTimersByTimeAsync(15_000);
  expect(query).toHaveBeenCalledTimes(2);
});

it('logs a round that fails, unless the database was closed under it', async () => {
  const logged = jest.spyOn(Logger.prototype, 'error').mockImplementation(() => undefined);
  for (const interrupt of [() => undefined, stop]) {
    await jest.advanceTimersByTimeAsync(15_000);
    interrupt();
    answer(Promise.reject(new Error('no connection')));
    await jest.advanceTimersByTimeAsync(0);
  }

  expect(logged).toHaveBeenCalledTimes(1);
});
