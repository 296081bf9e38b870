import { expect, it } from '@jest/globals';
import { PlayerCache } from './player-cache.js';

it('knows a player by their latest row only', async () => {
  const cache = new PlayerCache();

  await cache.fill(async () => [{ id: 'ola', tokenHash: 'aa' }]);
  await cache.fill(async () => [{ id: 'ola', tokenHash: 'bb' }]);

  expect(cache.find('ola')).toEqual({ id: 'ola', tokenHash: 'bb' });
});

it('does not keep a row that changed while it was being read', async () => {
  const cache = new PlayerCache();

  const filling = cache.fill(async () => [{ id: 'ola' }]);
  cache.forget('ola');
  await filling;

  expect(cache.find('ola')).toBeUndefined();
});
