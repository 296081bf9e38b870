import { afterEach, expect, it, jest } from '@jest/globals';
import { Dispatcher } from './dispatcher.js';

const QUERY_MS = 4;

afterEach(() => jest.useRealTimers());

it.each([0, 2, 6, 500])(
  'dispatches a webhook that falls due %d ms after it begins to look',
  async (dueAt) => {
    jest.useFakeTimers({ now: 0 });
    const reply = (rows) => new Promise((resolve) => setTimeout(resolve, QUERY_MS, rows));
    const waiting = [{ id: 'hook' }];
    const claims = {
      takeDue: () => reply(Date.now() >= dueAt ? waiting.splice(0) : []),
      outlook: () =>
        reply({ isAnyEnabled: true, nextDueInMs: dueAt > Date.now() ? dueAt - Date.now() : null }),
    };
    const delivered = [];
    const courier = { deliver: async ({ id }) => (delivered.push(id), false) };

    new Dispatcher(claims, courier, {}, { subscribe: () => undefined }).onApplicationBootstrap();
    await jest.advanceTimersByTimeAsync(dueAt + 100);

    expect(delivered).toEqual(['hook']);
  },
);
