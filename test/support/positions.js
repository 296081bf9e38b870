import { readFileSync } from 'node:fs';

/** A file of test positions: on each line, the columns played as digits, and the exact score. */
export function readPositions(file) {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '))
    .map(([digits, score]) => ({ moves: [...digits].map(Number), score: Number(score) }));
}

/** Plays a game to its end. Each player is given the moves so far. Returns the winner's index, or `null`. */
export function playOut(board, players, moves = []) {
  for (let turn = 0; !board.isFull; turn++) {
    moves[turn] ??= players[turn % 2](moves);
    const drop = board.drop(moves[turn], turn % 2 ? 'green' : 'red');
    if (drop.line) return turn % 2;
    board = drop.board;
  }
  return null;
}
