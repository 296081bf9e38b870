import { expect, it } from '@jest/globals';
import { ADMIN, asPlayer } from '#principal';
import { createSeason, decideAgain, deleteSeason, evolve, SeasonNotFound } from './season.js';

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

it('is created with its terms, and must end after it begins', () => {
  expect(createSeason(terms)).toEqual([created]);
  expect(() => createSeason({ ...terms, to: terms.from })).toThrow(
    'to must be later than from, by 36,500 days at most.',
  );
});

it('gives a better result no fewer points', () => {
  for (const halfPoints of [
    { win: 1, draw: 2, loss: 0 },
    { win: 2, draw: 0, loss: 1 },
  ])
    expect(() => createSeason({ ...terms, halfPoints })).toThrow(
      'points must give a win no less than a draw',
    );
});

it('is deleted once', () => {
  expect(deleteSeason(season)).toEqual([deleted]);
  expect(deleteSeason(evolve(season, deleted))).toEqual([]);
  expect(() => deleteSeason(undefined)).toThrow(SeasonNotFound);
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
