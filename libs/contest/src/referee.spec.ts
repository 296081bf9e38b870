import { expect, it } from '@jest/globals';
import { playGame, positionAfter, refusalOf } from './referee.js';

const SMALL = { columns: 3, rows: 2, connect: 3 };
const LIMITS = { moveMs: 100, spareMs: 1000 };

function scripted(...answers) {
  const asked = [];
  return { asked, move: async (position) => (asked.push(position), answers.shift()) };
}
const playing = (columns, ms = 1) => scripted(...columns.map((column) => ({ column, ms })));

it.each([
  [[1, 2, 3], [1, 2], 'first'],
  [[1, 3, 2], [2, 1, 3], 'draw'],
])('plays %j against %j to the end', async (first, second, winner) => {
  expect((await playGame('g', SMALL, [], [playing(first), playing(second)], LIMITS)).winner).toBe(winner);
});

it('goes on from the opening, with whoever is then to move', async () => {
  const second = playing([2, 2, 2]);
  const game = await playGame(
    'g',
    { columns: 4, rows: 4, connect: 3 },
    [1],
    [playing([1, 4]), second],
    LIMITS,
  );

  expect(game).toEqual({ moves: [1, 2, 1, 2, 4, 2], openingDiscs: 1, winner: 'second' });
  expect(second.asked[0]).toEqual({
    game: 'g',
    columns: 4,
    rows: 4,
    connect: 3,
    board: ['....', '....', '....', 'R...'],
    moves: [1],
    turn: 'green',
    timeLeftMs: 1100,
  });
});

it('takes a long move’s excess from its own player’s reserve, and saves nothing from a short one', async () => {
  const [slow, quick] = [playing([1, 2, 3], 400), playing([1, 2])];

  await playGame('g', SMALL, [], [slow, quick], LIMITS);

  expect([slow, quick].map(({ asked }) => asked.map(({ timeLeftMs }) => timeLeftMs))).toEqual([
    [1100, 800, 500],
    [1100, 1100],
  ]);
});

it('gives the game to the opponent of a fault', async () => {
  const fault = { name: 'crash', why: 'It ended.', errors: [] };

  expect([
    await playGame('g', SMALL, [], [playing([1]), scripted(fault)], LIMITS),
    await playGame('g', SMALL, [], [scripted(fault), playing([])], LIMITS),
  ]).toEqual([
    { moves: [1], openingDiscs: 0, winner: 'first', fault },
    { moves: [], openingDiscs: 0, winner: 'second', fault },
  ]);
});

it.each([
  [2, 1, undefined],
  [2, 0, undefined],
  [3, 0, 'It played column 3, but the columns are 0 to 2.'],
  [0, 1, 'It played column 0, but the columns are 1 to 3.'],
  [0, 0, 'It played column 0, counted from 0, which is full.'],
])('judges column %d, counted from %d, in the program’s own terms', (column, firstColumn, refusal) => {
  expect(refusalOf(positionAfter('g', SMALL, [1, 1], 0), column, firstColumn)).toBe(refusal);
});
