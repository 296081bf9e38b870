import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { board, randomGames } from '../../../test/support/boards.js';
import { Board, COLORS } from './index.js';

it.each([
  ['has room on an open board', 'R G . . . . .', { rows: 6, connect: 4 }, true],
  ['has none if red is in every line', 'G . . R . . .', { rows: 1, connect: 4 }, false],
  ['has just enough discs for the free line', 'R G . . . .', { rows: 1, connect: 3 }, true],
  ['is a disc short, since red moves first', 'R G . . .', { rows: 1, connect: 3 }, false],
  ['does not get the last cell', 'R R G G .', { rows: 1, connect: 3 }, false],
])('with red to move, green %s', (_, drawing, options, hasRoom) => {
  expect(board(drawing, options).hasRoomForLine('green')).toBe(hasRoom);
});

function byBruteForce(grid, connect, mark) {
  const discs = Math.floor([...grid.join('')].filter((cell) => cell === '.').length / 2);
  return grid.some((marks, y) =>
    [...marks].some((_, x) =>
      // prettier-ignore
      [[1, 0], [0, 1], [1, 1], [1, -1]].some(([dx, dy]) => {
        const window = Array.from({ length: connect }, (_, i) => grid[y + i * dy]?.[x + i * dx]);
        const missing = window.filter((cell) => cell !== mark);
        return missing.every((cell) => cell === '.') && missing.length <= discs;
      }),
    ),
  );
}

const games = randomGames(8);

it('agrees with trying every line, after every move, on any board', () => {
  fc.assert(
    fc.property(games, ({ choices, ...shape }) => {
      let position = Board.empty(shape);
      for (const [move, choice] of choices.entries()) {
        const open = position.openColumns;
        const drop = position.drop(open[choice % open.length], COLORS[move % 2]);
        if (drop.line) break;
        position = drop.board;

        expect([position.hasRoomForLine('red'), position.hasRoomForLine('green')]).toEqual(
          ['R', 'G'].map((mark) => byBruteForce(position.grid, shape.connect, mark)),
        );
      }
    }),
    { numRuns: 300 },
  );
});

it('looks at each cell of the largest board a few times, where every long line is blocked only by its last cell', () => {
  const grid = Array.from({ length: 200 }, (_, y) =>
    y % 100 === 99 ? 'R'.repeat(200) : `${'G'.repeat(99)}R`.repeat(2),
  );
  let looks = 0;
  const watched = new Proxy(grid, { get: (rows, name) => ((looks += name !== 'length'), rows[name]) });

  expect(Board.of(watched, 100).hasRoomForLine('green')).toBe(false);
  expect(looks / 200 ** 2).toBeLessThan(10);
});
