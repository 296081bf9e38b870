import { expect, it } from '@jest/globals';
import { ADMIN, asPlayer } from '#principal';
import { createSeason, decideAgain, deleteSeason, evolve, times } from './season.js';

const terms = {
  seasonId: 'spring',
  from: '2026-03-01T00:00:00.000Z',
  to: '2026-06-01T00:00:00.000Z',
  tz: 'UTC',
  board: null,
  halfPoints: { win: 6, draw: 2, loss: 0 },
  group: null,
};
const [created, deleted] = [
  { type: 'SeasonCreated', data: terms },
  { type: 'SeasonDeleted', data: {} },
];
const season = evolve(undefined, created);

const daysLong = (days) => ({ to: new Date(Date.parse(terms.from) + days * 86_400_000).toISOString() });
const PERIOD = ['to', 'to must be later than from, by 36,500 days at most.'];
const POINTS = ['points', 'points must give a win no less than a draw, and a draw no less than a loss.'];

it.each([{}, daysLong(36_500), { board: '8x7x4' }, { halfPoints: { win: 2, draw: 2, loss: 2 } }])(
  'is created with its terms, and %j',
  (more) => {
    const [event] = createSeason({ ...terms, ...more });

    expect(event).toEqual({ ...created, data: { ...terms, ...more } });
    expect(evolve(undefined, event)).toEqual({ ...terms, ...more, isDeleted: false });
  },
);

it.each([
  [daysLong(0), PERIOD],
  [daysLong(36_501), PERIOD],
  [{ halfPoints: { win: 1, draw: 2, loss: 0 } }, POINTS],
  [{ halfPoints: { win: 2, draw: 0, loss: 1 } }, POINTS],
])('is refused with %j', (more, [field, message]) => {
  expect(() => createSeason({ ...terms, ...more })).toThrow(
    expect.objectContaining({ code: 'invalid-request', errors: [{ field, message }] }),
  );
});

it('is refused for a board on which nobody can win', () => {
  expect(() => createSeason({ ...terms, board: '4x4x5' })).toThrow('On a board of 4 by 4, the line to win');
});

it('holds its points doubled', () => {
  expect(times({ win: 1.5, draw: 1, loss: 0.5 }, 2)).toEqual({ win: 3, draw: 2, loss: 1 });
});

it('is deleted once', () => {
  expect(deleteSeason(season)).toEqual([deleted]);
  expect(deleteSeason(evolve(season, deleted))).toEqual([]);
  expect(() => deleteSeason(undefined)).toThrow(
    expect.objectContaining({
      code: 'season-not-found',
      message: expect.stringContaining('GET /v1/seasons'),
    }),
  );
});

it('is decided again only for an admin, and created only once', () => {
  expect([decideAgain(undefined, created, ADMIN), decideAgain(season, deleted, ADMIN)]).toEqual([
    [created],
    [deleted],
  ]);
  expect([decideAgain(undefined, created, asPlayer('ola')), decideAgain(season, created, ADMIN)]).toEqual([
    [],
    [],
  ]);
});
