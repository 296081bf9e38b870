import { expect, it } from '@jest/globals';
import { CUP, open, running, scored, then } from '../../../../test/support/tournament.js';
import { forfeitPairing } from './forfeits.js';
import { graphOf, swissRound } from './pairing/swiss-round.js';
import { dueGameOf, scoreOf } from './results.js';
import { changeSettings } from './settings.js';
import { gameIdOf, placeOfGame } from './tournament.js';

it.each([3, 19])(
  'a pairing cannot have %i games, since one player would begin more of them',
  (gamesPerPairing) => {
    const complaint = 'gamesPerPairing must be 1 or an even number';

    expect(() => open(0, { gamesPerPairing })).toThrow(complaint);
    expect(() => changeSettings(open(0), { gamesPerPairing })).toThrow(complaint);
  },
);

it.each([
  [1, 0, '000008'],
  [15_000, 7, '01d4c7'],
  [1, 8, '400008'],
  [15_000, 22, '81d4c6'],
])('in pairing %i, the id of game %i ends in %s', (pairing, game, ending) => {
  expect(gameIdOf(CUP, pairing, game)).toBe(CUP.slice(0, -6) + ending);
  expect(placeOfGame(gameIdOf(CUP, pairing, game))).toEqual({ pairing, game });
});

it('the players of 20 games begin by turns, and then a knockout has its tie-breaks', () => {
  let cup = running(2, { format: 'knockout', gamesPerPairing: 20 });
  const beginners = [];
  for (let due; (due = dueGameOf(cup, cup.pairings[0][0]));)
    cup = then(cup, scored(1, beginners.push(due.first) - 1, [0.5, 0.5]));

  expect(beginners.join('')).toBe(`${'p1p2'.repeat(11)}p1`);
});

it('a player who misses two games running forfeits the rest at once, and one who comes back does not', () => {
  const missed = (game) => scored(1, game, [1, 0], { forfeit: true });
  const back = then(running(2, { gamesPerPairing: 20 }), missed(0), scored(1, 1, [0, 1]), missed(2));
  const gone = then(back, missed(3), (cup) => forfeitPairing(cup, 1));

  expect([back, gone].map(({ entries }) => entries[1].withdrawn)).toEqual([false, true]);
  expect(scoreOf(gone.pairings[0][0])).toEqual([19, 1]);
});

const field = (size, highest) =>
  Array.from({ length: size }, (_, index) => ({
    playerId: `p${index}`,
    score: Math.round((2 * highest * index) / (size - 1)) / 2,
    met: new Set(),
    mayHaveBye: true,
    sides: [],
  }));

it.each([59, 999])('a Swiss of %i weighs the widest gaps of 20 games a round in exact numbers', (size) => {
  const heaviest = graphOf(field(size, 580)).edges.reduce((most, [, , weight]) => Math.max(most, weight), 0);

  // Looking ahead adds up the weights of 30 pairings at most.
  expect(30 * heaviest).toBeLessThan(Number.MAX_SAFE_INTEGER);
});

it('and still pairs neighbours, and gives the last player the bye', () => {
  const round = swissRound(field(101, 580)).map(({ first, second }) =>
    [first, second ?? first].map((id) => Number(id.slice(1))),
  );

  expect(round.map(([first, second]) => Math.abs(first - second))).toEqual([...Array(50).fill(1), 0]);
  expect(round.at(-1)).toEqual([0, 0]);
});
