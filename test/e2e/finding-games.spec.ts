import { beforeAll, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { allPages, FIRST_WINS, refusal, startService } from '../support/service.js';

let service, ola, jan, ewa, games;

beforeAll(async () => {
  service = await startService();
  [ola, jan, ewa] = [await service.register(), await service.register(), await service.register()];
  const slow = await service.play(ola, jan, [4, 4]);
  games = { slow, won: await service.play(jan, ola, FIRST_WINS) };
  games.voided = await service.play(ola, ewa, FIRST_WINS, { rated: false });
  await service.admin.voidGame(games.voided.id, 'mistake');
  games.waiting = await ewa.createGame({ opponent: jan.id });
  await sleep(5);
  games.slow = await jan.resign(slow.id);
}, 60_000);

async function found(filter) {
  const pages = await allPages((page) => service.anyone.games({ ...filter, ...page }), 1);
  return pages.flat().map(({ id }) => Object.keys(games).find((name) => games[name].id === id));
}

it('finds the games of a pair, whoever began them', async () => {
  expect(await found({ player: ola.name, opponent: jan.id })).toEqual(['won', 'slow']);
  expect(await found({ player: jan.id, opponent: ewa.name })).toEqual(['waiting']);
  expect(await found({ player: ola.id, opponent: ola.id })).toEqual([]);
  expect(await refusal(found({ opponent: jan.id }))).toBe('400 invalid-request');
  expect(await refusal(found({ player: ola.id, opponent: 'Nobody' }))).toBe('404 player-not-found');
});

it('finds the games that are voided, or all the others', async () => {
  expect(await found({ voided: true })).toEqual(['voided']);
  expect(await found({ voided: false })).toEqual(['waiting', 'won', 'slow']);
});

it('finds games by when they finished, also by the time of day in a zone', async () => {
  const inTokyo = new Date(Date.parse(games.slow.finishedAt) + 9 * 3_600_000).toISOString().slice(0, -1);

  expect(await found({ finishedFrom: games.slow.finishedAt })).toEqual(['slow']);
  expect(await found({ finishedFrom: inTokyo, tz: 'Asia/Tokyo' })).toEqual(['slow']);
  expect(await found({ finishedTo: inTokyo, tz: 'Asia/Tokyo' })).toEqual(['voided', 'won']);
  expect(await refusal(found({ tz: 'Tokyo' }))).toBe('400 invalid-request');
});

it('has every game in reporting.games, rated or not', async () => {
  await found({});
  let rows;
  await service.restart(async ({ database }) => {
    rows = await database.query('SELECT * FROM reporting.games ORDER BY created_at');
  });

  expect(
    rows.map(({ status, rated, voided, winner, reason }) => [status, rated, voided, winner, reason]),
  ).toEqual([
    ['finished', true, false, 'first', 'resignation'],
    ['finished', true, false, 'first', 'line'],
    ['finished', false, true, 'first', 'line'],
    ['waiting', true, false, null, null],
  ]);
  expect(rows[1]).toMatchObject({
    game_id: games.won.id,
    board: '7x6x4',
    first_player_name: jan.name,
    second_player_id: ola.id,
    moves: 7,
    finished_at: new Date(games.won.finishedAt),
  });
});
