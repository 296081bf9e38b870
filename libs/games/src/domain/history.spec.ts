import { describe, expect, it } from '@jest/globals';
import { discDropped, gameDrawn, gameWon, playing, record, waiting } from '../../../../test/support/given.js';
import { countMoves, endsThinking, upToMove } from './history.js';

const twoMoves = [...playing(), discDropped('red', 1, 1), discDropped('green', 2, 1)];

describe('a history up to a move', () => {
  it.each([
    ['is the creation while nobody has joined', waiting(), 0, 1],
    ['includes the join at move 0', twoMoves, 0, 2],
    ['stops before the next disc', twoMoves, 1, 3],
    ['includes the win that the disc made', [...twoMoves, gameWon('green', [[2, 1]])], 2, 5],
    ['includes the draw that the disc made', [...twoMoves, gameDrawn()], 2, 5],
    [
      'leaves out a resignation that came later',
      [...twoMoves, gameWon('red', [], { reason: 'resignation' })],
      2,
      4,
    ],
  ])('%s', (_, events, move, length) => {
    expect(upToMove(record(events), move)).toEqual(record(events).slice(0, length));
  });
});

it('counts only discs as moves', () => {
  expect(countMoves(record([...twoMoves, gameDrawn()]))).toBe(2);
});

it('lets a player think on through talk of a draw', () => {
  expect(['DrawOffered', 'DrawDeclined', 'DiscDropped'].map((type) => endsThinking({ type }))).toEqual([
    false,
    false,
    true,
  ]);
});
