import { beforeAll, expect, it } from '@jest/globals';
import { readFolder } from '../../apps/referee/src/recorded-games.js';
import { findDisagreements, play } from '../../apps/referee/src/referee.js';
import { fromRoot } from '../support/processes.js';
import { startService } from '../support/service.js';

const cases = readFolder(fromRoot('test/cases'));

let service, players;

beforeAll(async () => {
  service = await startService();
  players = [await service.register(), await service.register()];
});

it.each(cases)('$source ends as $outcome', async (game) => {
  expect(await play(players, game)).toBe(game.outcome);
});

it('the referee tells each way in which a record can be wrong', async () => {
  const shape = { columns: 2, rows: 1, connect: 2 };

  expect(
    await findDisagreements(service.anyone, [
      { source: 'a', shape, moves: [1, 2], outcome: 'first' },
      { source: 'b', shape, moves: [1, 1, 2], outcome: 'last-move-rejected' },
      { source: 'c', shape: { ...shape, connect: 3 }, moves: [1], outcome: 'last-move-rejected' },
      { source: 'd', shape, moves: [1], outcome: 'ongoing' },
    ]),
  ).toEqual([
    'a: recorded first, but got draw',
    'b: recorded last-move-rejected, but got column-full after 1 moves',
    'c: recorded last-move-rejected, but got invalid-board after 0 moves',
  ]);
});
