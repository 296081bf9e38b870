import { expect, it } from '@jest/globals';
import { PlayerCache } from './player-cache.js';

const row = (token, status = 'active') => ({
  id: 'ola',
  name: 'Ola',
  status,
  tokenHash: Buffer.from(token, 'hex'),
});

it('knows a player by their latest token only', async () => {
  const cache = new PlayerCache();

  await cache.fill(async () => [row('aa')]);
  await cache.fill(async () => [row('bb', 'suspended')]);

  expect(cache.holderOf('aa')).toBeUndefined();
  expect(cache.holderOf('bb')).toMatchObject({ playerId: 'ola', isSuspended: true });
});

it('does not keep a row that changed while it was being read', async () => {
  const cache = new PlayerCache();

  const filling = cache.fill(async () => [row('aa')]);
  cache.forget('ola');
  await filling;

  expect([cache.holderOf('aa'), cache.find('ola')]).toEqual([undefined, undefined]);
});
