import { afterEach, expect, it, jest } from '@jest/globals';
import { Unavailable } from '#http';
import { finished, fold } from '../../../../test/support/given.js';
import { SolverQueue } from '../solver-queue.js';
import { GetFairPlay, GetFairPlayHandler } from './get-fair-play.js';

const KEPT = { criticalMoves: 4, kept: 3 };

function handlerWith(keptResults) {
  const games = ['quick', 'slow'].map((id, index) => ({
    game: { ...fold(finished()), id },
    color: 'red',
    thinkingMs: [100 + 200 * index, 200 + 200 * index],
  }));
  const feed = { onLoss: (listener) => (feed.lose = listener) };
  const handler = new GetFairPlayHandler(
    { execute: async () => ({ value: games, eventsBehind: 0 }) },
    { require: async (id) => ({ id, name: 'Ola' }), namesOf: async () => new Map() },
    { keptResults },
    new SolverQueue(),
    feed,
  );
  const requester = { address: 'office', gone: new AbortController().signal };
  return { feed, ask: async () => (await handler.execute(new GetFairPlay('ola', 10, requester))).value };
}

afterEach(() => jest.useRealTimers());

it('answers after 20 seconds with what is judged, and has the rest later', async () => {
  jest.useFakeTimers();
  const slow = new Promise((resolve) => setTimeout(resolve, 30_000, KEPT));
  const { ask } = handlerWith(jest.fn().mockResolvedValueOnce(KEPT).mockReturnValueOnce(slow));

  const asking = ask();
  await jest.advanceTimersByTimeAsync(20_000);

  expect(await asking).toMatchObject({
    ...KEPT,
    keptRate: 0.75,
    thinkingMs: { lowerQuartile: 175, median: 250, upperQuartile: 325 },
    pending: 1,
    games: [{ gameId: 'quick', medianThinkingMs: 150 }],
  });
  await jest.advanceTimersByTimeAsync(10_000);
  expect(await ask()).toMatchObject({ criticalMoves: 8, kept: 6, pending: 0 });
});

it('tries again a game for which there was no room', async () => {
  const { ask } = handlerWith(
    jest
      .fn()
      .mockResolvedValue(KEPT)
      .mockResolvedValueOnce(KEPT)
      .mockRejectedValueOnce(new Unavailable('Full.')),
  );

  expect([(await ask()).pending, (await ask()).pending]).toEqual([1, 0]);
});

it('judges again after the log has lost events', async () => {
  const keptResults = jest.fn().mockResolvedValue(KEPT);
  const { ask, feed } = handlerWith(keptResults);
  await ask();

  feed.lose();
  await ask();

  expect(keptResults).toHaveBeenCalledTimes(4);
});
