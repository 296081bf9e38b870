import { expect, it } from '@jest/globals';
import { actorOf, ADMIN, asPlayer, principalOf, requireUnsuspended, Suspended, SYSTEM } from './principal.js';

it.each([
  ['admin', ADMIN],
  ['admin:desk', { kind: 'admin', keyId: 'desk' }],
  ['system', SYSTEM],
  ['ola', asPlayer('ola')],
])('stores and reads back the actor %s', (actor, principal) => {
  expect([actorOf(principal), principalOf(actor)]).toEqual([actor, principal]);
});

it('refuses a suspended player, and nobody else', () => {
  expect(() => requireUnsuspended({ ...asPlayer('ola'), isSuspended: true })).toThrow(new Suspended());
  for (const principal of [asPlayer('ola'), ADMIN, SYSTEM])
    expect(() => requireUnsuspended(principal)).not.toThrow();
});
