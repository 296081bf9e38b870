import { expect, it } from '@jest/globals';
import { Board, opponentOf } from './index.js';

/** How many distinct positions there are after 0, 1, 2... moves. A won position has no successors. */
function positionCounts(shape, moves) {
  const counts = [1];
  let playable = [Board.empty(shape)];
  for (let color = 'red'; counts.length <= moves; color = opponentOf(color)) {
    const reached = new Map();
    for (const board of playable) {
      for (const column of board.openColumns) {
        const drop = board.drop(column, color);
        reached.set(drop.board.grid.join(''), drop);
      }
    }
    counts.push(reached.size);
    playable = [...reached.values()].filter((drop) => !drop.line).map((drop) => drop.board);
  }
  return counts;
}

it('reaches the published number of 7x6 positions after 0 to 8 moves', () => {
  expect(positionCounts({ columns: 7, rows: 6, connect: 4 }, 8)).toEqual([
    1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275,
  ]);
});

it('reaches the published number of 4x4 positions in all', () => {
  const counts = positionCounts({ columns: 4, rows: 4, connect: 4 }, 16);

  expect(counts.reduce((sum, count) => sum + count)).toBe(161_029);
});
