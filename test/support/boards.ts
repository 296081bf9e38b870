import fc from 'fast-check';
import { Board } from '#rules';

/** Reads a drawing, top row first, onto a board of `rows` rows; those left out at the top are empty. */
export function board(drawing, { rows = 6, connect = 4 } = {}) {
  const drawn = drawing
    .trim()
    .split('\n')
    .map((line) => line.replaceAll(' ', ''));
  const above = Array(rows - drawn.length).fill('.'.repeat(drawn[0].length));
  return Board.of([...above, ...drawn], connect);
}

export function cells(...pairs) {
  return pairs.map(([column, row]) => ({ column, row }));
}

/** Any playable board with sides up to this long, and a number to choose each move by. */
export function randomGames(longestSide) {
  return fc
    .record({
      columns: fc.integer({ min: 1, max: longestSide }),
      rows: fc.integer({ min: 1, max: longestSide }),
    })
    .filter(({ columns, rows }) => columns * rows > 1)
    .chain(({ columns, rows }) =>
      fc.record({
        connect: fc.integer({ min: 2, max: Math.max(columns, rows) }),
        choices: fc.array(fc.nat(), { minLength: columns * rows, maxLength: columns * rows }),
        columns: fc.constant(columns),
        rows: fc.constant(rows),
      }),
    );
}
