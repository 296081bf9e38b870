import { expect, it, jest } from '@jest/globals';
import { Courier } from './courier.js';
import { Messages } from './messages.js';

it('does not count it against a webhook that the database goes away while its message is written', async () => {
  const away = Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' });
  const event = { position: 1, hash: 'ab', stream: 'tournament-1', type: 'TournamentStarted' };
  const log = { next: async () => ({ events: [event], reached: 1, head: event }) };
  const store = { aggregates: { upcastAtPosition: (stored) => stored } };
  const messages = new Messages(store, {}, {}, { of: () => Promise.reject(away) });
  const claims = { renew: async () => 0, fail: jest.fn(), release: jest.fn() };

  const delivery = new Courier(log, messages, claims, {}).deliver(
    { position: 0 },
    new AbortController().signal,
  );

  await expect(delivery).rejects.toBe(away);
  expect([claims.fail.mock.calls, claims.release.mock.calls]).toEqual([[], []]);
});
