import { describe, expect, it } from '@jest/globals';
import { Allowance } from './allowance.js';

const LIMITS = { moveMs: 2000, spareMs: 10_000 };

const gameWith = (clock, leftMs) => ({
  columns: 8,
  rows: 5,
  turn: 'green',
  clock: clock && { incrementSeconds: 0, remainingMs: { red: 1, green: leftMs }, ...clock },
});

describe('with no clock', () => {
  it('a long move draws on the reserve', () => {
    const game = gameWith(null);
    const allowance = new Allowance(game, LIMITS);
    const left = [500, 5000, 60_000].map((ms) => (allowance.spend(ms), allowance.timeLeftMs(game)));

    expect([allowance.moveMs, ...left]).toEqual([2000, 12_000, 9000, 2000]);
  });

  it('only a first disc in a tournament is in a hurry', () => {
    const game = gameWith(null);
    const allowance = new Allowance(game, LIMITS);

    expect([allowance.patienceMs(game), allowance.patienceMs(game, 6200)]).toEqual([60_000, 1000]);
    expect(allowance.timeLeftMs(game, 6200)).toBe(6000);
  });
});

it.each([
  [
    'a share of the time, and the increment',
    { initialSeconds: 60, incrementSeconds: 2 },
    30_000,
    [4600, 29_800, 6300],
  ],
  ['a limit for each move', { initialSeconds: 2, incrementSeconds: 2, maxSeconds: 2 }, 1800, [1600, 1600, 0]],
  ['half of very little', { initialSeconds: 1 }, 100, [25, 50, 6.25]],
  [
    'no more than an hour of thirty days',
    { initialSeconds: 2_592_000 },
    2_592_000_000,
    [60_000, 3_600_000, 60_000],
  ],
])('a clock gives %s', (_, clock, leftMs, expected) => {
  const game = gameWith(clock, leftMs);
  const allowance = new Allowance(game, LIMITS);

  expect([allowance.moveMs, allowance.timeLeftMs(game), allowance.patienceMs(game)]).toEqual(expected);
});

it('takes the network’s delay off a clock', () => {
  const game = gameWith({ initialSeconds: 60 }, 30_000);

  expect(new Allowance(game, LIMITS).timeLeftMs(game, Infinity, 300)).toBe(29_500);
});
