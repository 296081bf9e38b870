import { beforeEach, describe, expect, it, jest } from '@jest/globals';
import { Cache } from './cache.js';

let cache, loseCommits;

const feed = { onLoss: (listener) => (loseCommits = listener) };

/** A computation that ends when the test says so. */
function pending() {
  const ends = {};
  const promise = new Promise((resolve, reject) => Object.assign(ends, { resolve, reject }));
  return { ...ends, compute: jest.fn(() => promise) };
}

const OUTDATINGS = [
  ['the log loses commits', () => loseCommits()],
  ['the key is deleted', () => cache.delete('a')],
];

beforeEach(() => {
  cache = new Cache(feed, { max: 2 });
});

it('empties itself when the log loses commits', () => {
  cache.set('a', 'A');
  expect(cache.get('a')).toBe('A');

  loseCommits();

  expect(cache.get('a')).toBeUndefined();
});

it('deletes one key, and keeps the others', () => {
  cache.set('a', 'A');
  cache.set('b', 'B');

  cache.delete('a');

  expect([cache.get('a'), cache.get('b')]).toEqual([undefined, 'B']);
});

it.each([
  ['get', ['A', undefined]],
  ['peek', [undefined, 'B']],
])('drops what was used longest ago, after a %s', (look, left) => {
  cache.set('a', 'A');
  cache.set('b', 'B');

  expect(cache[look]('a')).toBe('A');
  cache.set('c', 'C');

  expect([cache.get('a'), cache.get('b')]).toEqual(left);
});

it('can be bounded by the size of its values, and still answers with one that is too big to keep', async () => {
  cache = new Cache(feed, { maxSize: 5, sizeCalculation: ({ length }) => length });
  cache.set('a', 'AAA');
  cache.set('b', 'BBB');

  expect(await cache.fetch('c', async () => 'CCCCCC')).toBe('CCCCCC');
  expect(['a', 'b', 'c'].map((key) => cache.get(key))).toEqual([undefined, 'BBB', undefined]);
});

describe('fetch', () => {
  it('computes once for those who ask together, and for those who ask later', async () => {
    const { compute, resolve } = pending();
    const together = [cache.fetch('a', compute), cache.fetch('a', compute)];

    resolve('A');

    expect([...(await Promise.all(together)), await cache.fetch('a', compute)]).toEqual(['A', 'A', 'A']);
    expect(compute).toHaveBeenCalledTimes(1);
  });

  it('answers each of more askers than it has room for', async () => {
    const keys = ['a', 'b', 'c', 'd'];

    expect(await Promise.all(keys.map((key) => cache.fetch(key, async () => key)))).toEqual(keys);
  });

  it('computes again after a failure, which all who waited are told of', async () => {
    const { compute, reject } = pending();
    const together = Promise.allSettled([cache.fetch('a', compute), cache.fetch('a', compute)]);

    reject(new Error('No connection'));

    expect((await together).map(({ reason }) => reason.message)).toEqual(['No connection', 'No connection']);
    expect(await cache.fetch('a', async () => 'A')).toBe('A');
  });

  it('computes again what was not found', async () => {
    expect(await cache.fetch('a', async () => undefined)).toBeUndefined();
    expect(await cache.fetch('a', async () => 'A')).toBe('A');
  });

  it.each(OUTDATINGS)('answers, but keeps nothing, if %s meanwhile', async (_, outdate) => {
    const { compute, resolve } = pending();
    const asking = cache.fetch('a', compute);

    outdate();
    resolve('old');

    expect([await asking, cache.get('a')]).toEqual(['old', undefined]);
  });

  it.each(OUTDATINGS)('computes anew for those who ask after %s', async (_, outdate) => {
    const [before, after] = [pending(), pending()];
    const early = cache.fetch('a', before.compute);
    outdate();
    const late = cache.fetch('a', after.compute);

    before.resolve('old');
    await early;
    const later = cache.fetch('a', after.compute);
    after.resolve('new');

    expect([await late, await later, cache.get('a')]).toEqual(['new', 'new', 'new']);
    expect(after.compute).toHaveBeenCalledTimes(1);
  });
});

describe('fill', () => {
  const keepAfter = (read) =>
    cache.fill(async (keep) => {
      keep('a', await read());
      return 'done';
    });

  it('keeps what the work finds, and gives its result', async () => {
    expect([await keepAfter(async () => 'A'), cache.get('a')]).toEqual(['done', 'A']);
  });

  it.each(OUTDATINGS)('keeps nothing if %s meanwhile, and does so again afterwards', async (_, outdate) => {
    const { compute, resolve } = pending();
    const filling = keepAfter(compute);

    outdate();
    resolve('old');

    expect([await filling, cache.get('a')]).toEqual(['done', undefined]);
    await keepAfter(async () => 'new');
    expect(cache.get('a')).toBe('new');
  });
});
