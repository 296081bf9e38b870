import { expect, it } from '@jest/globals';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Turnstile } from './turnstile.js';

it.each([
  [1, [1, 0]],
  [72, [32, 32, 8, 0]],
])('lets %i requests through in order, a group to each turn', async (count, groups) => {
  const [turnstile, passed] = [new Turnstile(), []];
  const requests = Array.from({ length: count }, (_, index) => index);

  for (const request of requests) turnstile.pass(() => passed.push(request));

  for (const size of groups) {
    await nextTurn();
    expect(passed.splice(0)).toEqual(requests.splice(0, size));
  }
});
