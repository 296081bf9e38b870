import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { Lull } from './lull.js';

let head, listener, lull;

beforeEach(() => {
  jest.useFakeTimers();
  head = async () => ({ position: 1 });
  listener = jest.fn();
  lull = new Lull(() => head(), 50, listener);
});
afterEach(() => jest.useRealTimers());

describe('a lull', () => {
  it('is told once, when the log has stayed at a position for long enough', async () => {
    lull.watchFrom(1);

    await jest.advanceTimersByTimeAsync(49);
    expect(listener).not.toHaveBeenCalled();
    await jest.advanceTimersByTimeAsync(1000);
    expect(listener).toHaveBeenCalledTimes(1);
  });

  it('does not come, and costs no query, while events keep coming', async () => {
    head = jest.fn(async () => ({ position: 10 }));

    for (let position = 1; position <= 10; position++) {
      lull.watchFrom(position);
      await jest.advanceTimersByTimeAsync(40);
    }

    expect(head).not.toHaveBeenCalled();
    await jest.advanceTimersByTimeAsync(10);
    expect(listener).toHaveBeenCalledTimes(1);
  });

  it.each([
    ['another node has appended meanwhile', async () => ({ position: 2 })],
    ['this node appends while the log is asked', async () => (lull.watchFrom(2), { position: 2 })],
    ['the database is away', () => Promise.reject(new Error('away'))],
  ])('is not told if %s', async (_, answer) => {
    head = answer;
    lull.watchFrom(1);

    await jest.advanceTimersByTimeAsync(60);

    expect(listener).not.toHaveBeenCalled();
  });

  it('is not told after a stop', async () => {
    lull.watchFrom(1);

    lull.stop();
    await jest.advanceTimersByTimeAsync(1000);

    expect(listener).not.toHaveBeenCalled();
  });
});
