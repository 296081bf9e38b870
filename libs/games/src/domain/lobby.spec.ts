import { expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { CLOCK } from '../../../../test/support/given.js';
import { lobbyOf } from './lobby.js';

it.each([
  [{ ...CLASSIC, rated: true }, 'lobby-7x6x4-rated'],
  [{ columns: 9, rows: 7, connect: 5, rated: false, clock: CLOCK }, 'lobby-9x7x5-unrated-10-2'],
])('names the lobby for %j as it is stored', (terms, stream) => {
  expect(lobbyOf(terms)).toBe(stream);
});
