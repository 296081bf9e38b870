import { expect, it, jest } from '@jest/globals';
import { Courier } from './courier.js';
import { Messages } from './messages.js';

it('keeps what was delivered, and counts no failure, if the database goes away while a message is written', async () => {
  const away = Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' });
  const events = [1, 2].map((position) => ({
    position,
    hash: 'ab',
    stream: 'tournament-1',
    type: 'RoundPaired',
  }));
  const store = { aggregates: { upcastAtPosition: (stored) => stored } };
  const sentences = { of: async ({ position }) => (position === 1 ? 'Paired.' : Promise.reject(away)) };
  const claims = {
    take: async () => ({}),
    renew: jest.fn(async () => 0),
    fail: jest.fn(),
    release: jest.fn(),
  };
  const sender = { send: jest.fn(async () => ({ status: 204 })) };

  const delivery = new Courier(new Messages(store, {}, {}, sentences), claims, sender)
    .subscriberFor('hook', [], new AbortController().signal)
    .handle({ from: { position: 0 }, upTo: 2, events });

  await expect(delivery).rejects.toBe(away);
  expect({
    sent: sender.send.mock.calls.map(([, { position }]) => position),
    checkpoints: claims.renew.mock.calls.map(([, position]) => position),
    ended: [...claims.fail.mock.calls, ...claims.release.mock.calls],
  }).toEqual({ sent: [1], checkpoints: [0, 1], ended: [] });
});
