import { describe, expect, it } from '@jest/globals';
import { secondsUntilRetry } from './retries.js';

const [MINUTE, HOUR] = [60, 3600];

describe('a failed message', () => {
  it('is sent nine more times, by the schedule of Standard Webhooks', () => {
    expect(Array.from({ length: 10 }, (_, before) => secondsUntilRetry(before, { status: 500 }, 0))).toEqual([
      5,
      5 * MINUTE,
      30 * MINUTE,
      ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR),
      null,
    ]);
  });

  it('waits up to a tenth longer, by chance', () => {
    expect(secondsUntilRetry(1, {}, 0.5)).toBe(315);
  });

  it('waits as long as the receiver asks, if that is longer, but a day at most', () => {
    expect(
      [2, 90, 1e9].map((askedSeconds) => secondsUntilRetry(0, { status: 503, askedSeconds }, 0)),
    ).toEqual([5, 90, 24 * HOUR]);
  });

  it('waits out a rate limit, for longer each time up to an hour, and is never given up for one', () => {
    const wait = (before, askedSeconds) => secondsUntilRetry(before, { status: 429, askedSeconds }, 0);

    expect([wait(0, 0.3), wait(1, 30), wait(3, 1), wait(50, 1), wait(1, 0)]).toEqual([1, 30, 8, HOUR, 300]);
  });

  it('is not sent again after a 410', () => {
    expect(secondsUntilRetry(0, { status: 410, askedSeconds: 1 }, 0)).toBeNull();
  });
});
