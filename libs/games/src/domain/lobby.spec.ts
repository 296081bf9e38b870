import { expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { CLOCK } from '../../../../test/support/given.js';
import { lobbyIdOf, opened } from './lobby.js';

it.each([
  [{ ...CLASSIC, rated: true }, '7x6x4-rated'],
  [{ columns: 9, rows: 7, connect: 5, rated: false, clock: CLOCK }, '9x7x5-unrated-10-2'],
])('names the lobby for %j as it is stored', (terms, id) => {
  expect(lobbyIdOf(terms)).toBe(id);
});

it('points to the game that waits in it', () => {
  expect(opened('game')).toEqual([{ type: 'QuickMatchOpened', data: { gameId: 'game' } }]);
});
