import { describe, expect, it } from '@jest/globals';
import { Board, playMoves } from '#rules';
import { balancedOpenings, isBalanced, quietOpenings } from './openings.js';

const boardOf = (shape, opening) => [...playMoves(Board.empty(shape), opening)].at(-1).board;

/** The same for a position and its mirror image. */
function keyOf(shape, opening) {
  const { grid } = boardOf(shape, opening);
  return [grid.join(), grid.map((marks) => [...marks].reverse().join('')).join()].sort()[0];
}

describe('balanced openings', () => {
  const all = balancedOpenings('1', 480);

  it('are the book’s draws of three to five discs, and none comes again while others remain', () => {
    const keys = all.map((opening) => keyOf({ columns: 7, rows: 6, connect: 4 }, opening));

    expect(
      [3, 4, 5].map((discs) => all.slice(0, 479).filter(({ length }) => length === discs).length),
    ).toEqual([29, 101, 349]);
    expect([new Set(keys).size, keys[479], all.every(isBalanced)]).toEqual([479, keys[0], true]);
    expect([[4, 4, 4], [3], []].map(isBalanced)).toEqual([false, false, false]);
  });

  it('begin on the left about as often as on the right', () => {
    expect(all.filter(([first]) => first < 4).length / all.filter(([first]) => first > 4).length).toBeCloseTo(
      1,
      0,
    );
  });

  it('go by the seed alone', () => {
    expect(all.slice(0, 4).map((opening) => opening.join(''))).toEqual(['51171', '76352', '5774', '65523']);
    expect(balancedOpenings('1', 10)).toEqual(all.slice(0, 10));
    expect(balancedOpenings('2', 10)).not.toEqual(all.slice(0, 10));
  });
});

describe('quiet openings', () => {
  it.each([
    [{ columns: 5, rows: 4, connect: 3 }, 40],
    [{ columns: 100, rows: 100, connect: 5 }, 20],
  ])('on %j differ, and leave nobody a winning move', (shape, count) => {
    const openings = quietOpenings(shape, '7', count);
    const wins = (board) =>
      board.openColumns.flatMap((column) =>
        ['red', 'green'].filter((color) => board.drop(column, color).line),
      );

    expect(new Set(openings.map((opening) => keyOf(shape, opening))).size).toBe(count);
    expect(openings.flatMap((opening) => wins(boardOf(shape, opening)))).toEqual([]);
    expect(quietOpenings(shape, '7', count)).toEqual(openings);
  });

  it('go by the seed alone', () => {
    expect(
      quietOpenings({ columns: 5, rows: 4, connect: 3 }, '7', 5).map((opening) => opening.join('')),
    ).toEqual(['15', '33', '1211', '22', '233']);
  });

  it('come again when a board has too few, and are empty when it has none', () => {
    expect(new Set(quietOpenings({ columns: 1, rows: 6, connect: 4 }, '1', 10).map(String)).size).toBe(3);
    expect(quietOpenings({ columns: 2, rows: 1, connect: 2 }, '1', 2)).toEqual([[], []]);
  });
});
