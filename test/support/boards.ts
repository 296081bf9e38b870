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
