import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { randomGames } from '../../../test/support/boards.js';
import { Board, opponentOf } from './index.js';

/** Knows nothing of the last move: it tries every window of `connect` cells on the board. */
function winningCells(stacks, { columns, rows, connect }) {
  const winning = new Set();
  for (let x = 0; x < columns; x++) {
    for (let y = 0; y < rows; y++) {
      // prettier-ignore
      for (const [dx, dy] of [[1, 0], [0, 1], [1, 1], [1, -1]]) {
        const window = Array.from({ length: connect }, (_, i) => [x + i * dx, y + i * dy]);
        if (stacks[x][y] && window.every(([wx, wy]) => stacks[wx]?.[wy] === stacks[x][y])) {
          window.forEach(([wx, wy]) => winning.add(`${wx + 1},${wy + 1}`));
        }
      }
    }
  }
  return [...winning].sort();
}

const games = randomGames(12);

it('agrees with a brute-force referee after every move, on any board', () => {
  fc.assert(
    fc.property(games, ({ choices, ...shape }) => {
      const stacks = Array.from({ length: shape.columns }, () => []);
      const open = () => stacks.flatMap((stack, x) => (stack.length < shape.rows ? [x + 1] : []));
      let board = Board.empty(shape);
      let color = 'red';

      for (const choice of choices) {
        const column = open()[choice % open().length];
        const row = stacks[column - 1].push(color);
        const drop = board.drop(column, color);

        expect({
          row: drop.row,
          line: (drop.line ?? []).map((cell) => `${cell.column},${cell.row}`).sort(),
          open: drop.board.openColumns,
          isFull: drop.board.isFull,
        }).toEqual({ row, line: winningCells(stacks, shape), open: open(), isFull: open().length === 0 });

        if (drop.line) break;
        board = drop.board;
        color = opponentOf(color);
      }
    }),
    { numRuns: 300 },
  );
});
