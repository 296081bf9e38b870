import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { FairQueue } from './fair-queue.js';

const flush = () => new Promise((resolve) => process.nextTick(resolve));

function setUp(limits = {}) {
  const queue = new FairQueue({
    atOnce: { node: 1, address: 1, caller: 1 },
    maxWaiting: { node: 100, caller: 100 },
    maxWaitMs: 20_000,
    ...limits,
  });
  const [begun, refused, running] = [[], [], []];

  /** `home/ann` is the player `ann` at the address `home`. */
  async function ask(who, times = 1, gone = new AbortController().signal) {
    const [address, id] = who.split('/');
    for (let time = 0; time < times; time++) {
      const task = () => new Promise((finish) => (begun.push(who), running.push(finish)));
      queue.run({ address, id, gone }, task).catch(({ code }) => refused.push(`${who} ${code}`));
    }
    await flush();
  }
  async function finish(count = Infinity) {
    for (; count > 0 && running.length > 0; count--) {
      running.shift()();
      await flush();
    }
  }
  return { queue, begun, refused, ask, finish };
}

describe('a fair queue', () => {
  beforeEach(() => void jest.useFakeTimers({ doNotFake: ['nextTick'] }));
  afterEach(() => void jest.useRealTimers());

  it('takes turns among addresses, however many callers one of them has', async () => {
    const { ask, finish, begun } = setUp();
    for (const who of ['far/a', 'far/b', 'far/c', 'far/d']) await ask(who);
    await ask('home', 2);
    await finish();
    expect(begun).toEqual(['far/a', 'home', 'far/b', 'home', 'far/c', 'far/d']);
  });

  it('takes turns among the callers at one address', async () => {
    const { ask, finish, begun } = setUp();
    await ask('school', 4);
    await ask('school/ann', 2);
    await finish();
    expect(begun).toEqual(['school', 'school/ann', 'school', 'school/ann', 'school', 'school']);
  });

  it('lets no caller and no address hold every place', async () => {
    const { ask, begun } = setUp({ atOnce: { node: 5, address: 3, caller: 2 } });
    for (const who of ['far', 'far/a', 'far/b', 'home', 'other']) await ask(who, 9);
    expect(begun).toEqual(['far', 'far', 'far/a', 'home', 'home']);
  });

  it('refuses at once a caller who has too many waiting, and nobody else', async () => {
    const { ask, refused } = setUp({ maxWaiting: { node: 100, caller: 3 } });
    await ask('school', 6);
    await ask('school/ann', 3);
    expect(refused).toEqual(['school rate-limited', 'school rate-limited']);
  });

  it('makes room, when it is full, at the cost of whoever has most of it', async () => {
    const { ask, finish, refused, begun, queue } = setUp({ maxWaiting: { node: 4, caller: 4 } });
    await ask('far/a', 4);
    await ask('far/b');
    await ask('home');
    await ask('far/a');
    expect(refused).toEqual(['far/a unavailable', 'far/a unavailable']);
    expect(queue.length).toBe(5);
    await finish();
    expect(begun).toEqual(['far/a', 'home', 'far/b', 'far/a', 'far/a']);
  });

  it('drops the work of a caller who has gone, and of one who went before asking', async () => {
    const { ask, finish, begun, queue } = setUp();
    const leaving = new AbortController();
    await ask('far', 5, leaving.signal);
    await ask('home');
    leaving.abort();
    await ask('far', 1, leaving.signal);
    expect(queue.length).toBe(2);
    await finish();
    expect([begun, queue.length]).toEqual([['far', 'home'], 0]);
  });

  it('refuses early once a caller’s line stands still, and lets nobody wait for ever', async () => {
    const { ask, refused, queue } = setUp();
    await ask('far', 2);
    jest.advanceTimersByTime(6000);
    await ask('far');
    await ask('home');
    expect(refused).toEqual(['far unavailable']);

    await jest.advanceTimersByTimeAsync(20_000);
    expect(refused).toEqual(['far unavailable', 'far unavailable', 'home unavailable']);
    expect(queue.length).toBe(1);
  });

  it('has a caller with more waiting rest as long as their long task took, and nobody else', async () => {
    const { ask, finish, begun } = setUp({ restAfterMs: 50 });
    await ask('far', 3);
    await finish(1);
    jest.advanceTimersByTime(200);
    await finish(1);
    await ask('home');
    await finish(1);
    await jest.advanceTimersByTimeAsync(199);
    expect(begun).toEqual(['far', 'far', 'home']);

    await jest.advanceTimersByTimeAsync(1);
    expect(begun).toEqual(['far', 'far', 'home', 'far']);
  });

  it('frees the place of a task that fails', async () => {
    const { queue } = setUp();
    const requester = { address: 'home', gone: new AbortController().signal };
    await expect(queue.run(requester, () => Promise.reject(new Error('No')))).rejects.toThrow('No');
    expect(await queue.run(requester, async () => 'next')).toBe('next');
  });
});
