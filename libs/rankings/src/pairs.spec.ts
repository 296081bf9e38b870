import { expect, it } from '@jest/globals';
import { gamesOf, pairsOf, shareOfPoints } from './pairs.js';

/** Each game is its first player, its second, the outcome for the first, and its length. */
async function pairsAfter(...games) {
  const counted = games.map(([first, second, outcome, moves = 20, board = '7x6x4']) => ({
    first,
    second,
    outcome,
    moves,
    board,
  }));
  return (await pairsOf(counted)).map((pair) => [
    pair.player.id,
    pair.opponent.id,
    gamesOf(pair),
    pair.wins,
    pair.shortWins,
    shareOfPoints(pair),
  ]);
}

it('puts the largest lead first, then the most games, each from the side that won more', async () => {
  expect(
    await pairsAfter(
      ['a', 'b', 'win'],
      ['c', 'd', 'win'],
      ['c', 'd', 'loss'],
      ['d', 'c', 'win'],
      ['d', 'c', 'draw'],
      ['a', 'e', 'loss'],
      ['e', 'a', 'win'],
      ['c', 'a', 'draw'],
    ),
  ).toEqual([
    ['e', 'a', 2, 2, 0, 1],
    ['d', 'c', 4, 2, 0, 1],
    ['a', 'b', 1, 1, 0, 3 / 4],
    ['a', 'c', 1, 0, 0, 1 / 4],
  ]);
});

it('takes a win for short by the length of the line', async () => {
  expect(
    await pairsAfter(
      ['a', 'b', 'loss', 10],
      ['b', 'a', 'win', 11],
      ['b', 'a', 'win', 11, '9x6x5'],
      ['a', 'b', 'win', 7],
      ['a', 'b', 'draw', 2],
      ['b', 'a', 'win', null],
    ),
  ).toEqual([['b', 'a', 5, 3, 2, 1]]);
});

it('puts equal pairs in the order of their players, and then of their opponents', async () => {
  const pairs = await pairsAfter(
    ['b', 'e', 'win'],
    ['a', 'd', 'win'],
    ['c', 'a', 'win'],
    ['b', 'd', 'win'],
    ['a', 'e', 'win'],
  );

  expect(pairs.map(([player, opponent]) => player + opponent)).toEqual(['ad', 'ae', 'bd', 'be', 'ca']);
});

it('counts only the wins among a pair’s short games', async () => {
  const [[, , , , shortWins]] = await pairsAfter(
    ['a', 'b', 'win', 7],
    ['a', 'b', 'draw', 7],
    ['a', 'b', 'draw', 7],
  );

  expect(shortWins).toBe(1);
});
