import { beforeAll, expect, it } from '@jest/globals';
import { playAt } from '../support/dated-games.js';
import { seedPlayers } from '../support/seed-games.js';
import { allPages, FIRST_WINS, refusal, startService } from '../support/service.js';

const tz = 'Europe/Warsaw';
let service, anyone, ola, jan, ewa, late;

beforeAll(async () => {
  service = await (
    await startService()
  ).restart(async (store) => {
    [ola, jan, ewa] = await seedPlayers(store, 3);
    for (const time of [
      '03-12T23:50+01',
      '03-13T00:20+01',
      '03-13T00:45+01',
      '03-29T00:00+01',
      '03-29T23:59+02',
    ])
      late = await playAt(store.writer, `2026-${time}:00`, [ola, jan]);
    await playAt(store.writer, '2026-03-30T00:00+02:00', [ewa, ola], [1, 2, 1], {
      columns: 2,
      rows: 2,
      connect: 2,
    });
    for (const time of ['10-25T00:00+02', '10-25T23:59+01'])
      await playAt(store.writer, `2026-${time}:00`, [ewa, jan], [7, 7, 6, 6, ...FIRST_WINS]);
  });
  ({ anyone } = service);
}, 60_000);

const pointsOf = async (filter) => (await anyone.ranking(filter)).items.map(({ points }) => points);
const played = async (filter) =>
  (await anyone.report(filter)).days.flatMap(({ date, games, activePlayers }) =>
    games ? `${date} ${games} ${activePlayers}` : [],
  );

it('counts a win after midnight on the next day', async () => {
  expect(await pointsOf({ from: '2026-03-12', to: '2026-03-13' })).toEqual([9, 0]);
  expect(await pointsOf({ from: '2026-03-12', to: '2026-03-13', tz })).toEqual([3, 0]);
  expect(await pointsOf({ from: '2026-03-13', to: '2026-03-14', tz })).toEqual([6, 0]);
  expect(await pointsOf({ asOf: '2026-03-13 00:30', tz })).toEqual([6, 0]);
});

it('reports on local days, also those of 23 and 25 hours', async () => {
  expect(await played({ tz })).toEqual([
    '2026-03-12 1 2',
    '2026-03-13 2 2',
    '2026-03-29 2 2',
    '2026-03-30 1 2',
    '2026-10-25 2 2',
  ]);
  expect(await played({})).toEqual([
    '2026-03-12 3 2',
    '2026-03-28 1 2',
    '2026-03-29 2 3',
    '2026-10-24 1 2',
    '2026-10-25 1 2',
  ]);
  expect(await played({ tz: 'Pacific/Kiritimati', to: '2026-03-20' })).toEqual(['2026-03-13 3 2']);
  expect((await anyone.report({ from: '2026-03-29', to: '2026-03-30', tz })).days).toMatchObject([
    { date: '2026-03-29' },
  ]);
});

it('takes a zone on every route that takes a time', async () => {
  const night = { from: '2026-03-13', to: '2026-03-14', tz };

  expect((await anyone.games(night)).items).toHaveLength(2);
  expect((await anyone.ratings(ola, night)).items).toHaveLength(2);
  expect((await service.admin.events({ ...night, type: 'GameWon' })).items).toHaveLength(2);
  expect(await anyone.replay(late, { at: '2026-03-29 23:59', tz })).toMatchObject({ status: 'finished' });
  expect((await service.admin.fairPlay(night)).items).toMatchObject([{ games: 2 }]);
  expect(
    (await service.admin.voidGames(ola, { ...night, reason: 'other', dryRun: true })).games,
  ).toHaveLength(2);
});

it('keeps to a season’s period, board and days', async () => {
  const { id: season } = await service.admin.createSeason({
    name: 'March',
    from: '2026-03-13',
    to: '2026-04-01',
    tz,
    board: '7x6x4',
  });

  expect(await pointsOf({ season })).toEqual([12, 0]);
  expect(await pointsOf({ season, asOf: '2026-03-20' })).toEqual([6, 0]);
  expect(await played({ season })).toEqual(['2026-03-13 2 2', '2026-03-29 2 2']);
  expect(await pointsOf({ season, from: '2026-03-20', to: '2027-01-01' })).toEqual([6, 0]);
  expect(await refusal(anyone.ranking({ season, board: '2x2x2' }))).toBe('400 invalid-request');
  expect(await refusal(anyone.ranking({ season: 'March' }))).toBe('404 season-not-found');
});

it('lists pairs, the most one-sided first', async () => {
  const pairs = (await allPages((page) => service.admin.fairPlay(page), 2)).flat();

  expect(pairs.map(({ player, opponent, ...figures }) => [player.id, opponent.id, figures])).toEqual([
    [ola, jan, { games: 5, wins: 5, shortWins: 5, shareOfPoints: 1 }],
    [ewa, jan, { games: 2, wins: 2, shortWins: 0, shareOfPoints: 2 / 3 }],
    [ewa, ola, { games: 1, wins: 1, shortWins: 1, shareOfPoints: 1 / 3 }],
  ]);
});

it('lists the boards, and follows a void at once in them and in a day that it has reported', async () => {
  const boards = async () => (await allPages((page) => anyone.boards(page), 1)).flat();
  expect(await boards()).toEqual([
    { board: '7x6x4', games: 7 },
    { board: '2x2x2', games: 1 },
  ]);
  expect(await played({ tz })).toContain('2026-03-29 2 2');

  await service.admin.voidGame(late, 'other');
  await service.admin.voidGames(ewa, { reason: 'other', opponent: ola });

  expect(await boards()).toEqual([{ board: '7x6x4', games: 6 }]);
  expect(await played({ tz, from: '2026-03-20', to: '2026-04-01' })).toEqual(['2026-03-29 1 2']);
});
