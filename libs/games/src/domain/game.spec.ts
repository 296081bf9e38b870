import { expect, it } from '@jest/globals';
import { COMPUTER_ID } from '#contract';
import {
  AT,
  discDropped,
  finished,
  fold,
  gameCancelled,
  gameCreated,
  gameWon,
  playerJoined,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { isComputerToMove, turnOf } from './game.js';

const started = [gameCreated({ computer: 'easy' }), playerJoined(COMPUTER_ID, 'green')];
const moved = [...started, discDropped('red', 1, 1)];

it.each([
  ['is not to move before the player has', started, false],
  ['is to move after that', moved, true],
  [
    'is not to move once the game is over',
    [...moved, gameWon('green', [], { reason: 'resignation' })],
    false,
  ],
])('the computer %s', (_, history, isToMove) => {
  expect(isComputerToMove(fold(history))).toBe(isToMove);
});

it.each([true, false])('a result with the agreed rated: %s adds only itself to the state', (rated) => {
  const begun = [gameCreated({ rated }), playerJoined('jan', 'green')];
  const result = { winner: 'red', reason: 'resignation', line: [] };

  expect(JSON.stringify(fold([...begun, gameWon('red', [], { reason: 'resignation', rated })]))).toBe(
    JSON.stringify({ result, voided: false, finishedAt: AT, ...fold(begun), version: 3, status: 'finished' }),
  );
});

const threeEach = playing(`
  R G . . . . .
  R G . . . . .
  R G . . . . .
`);

it.each([
  ['nobody’s in a waiting game', waiting(), null],
  ['the first player’s before any disc', playing(), 'red'],
  ['the other’s after a disc that decides nothing', [...threeEach, discDropped('red', 2, 4)], 'green'],
  ['nobody’s after a disc that makes a line', [...threeEach, discDropped('red', 1, 4)], null],
  ['nobody’s after a disc that fills the board', playing('R G', { rows: 1, connect: 2 }), null],
  ['nobody’s in a finished game', finished(), null],
])('the turn is %s', (_, history, turn) => {
  expect(turnOf(fold(history))).toBe(turn);
});

it('a game is unlisted until it begins, and for good if it never does', () => {
  const created = waiting({ unlisted: true });

  expect(fold(created).unlisted).toBe(true);
  expect(fold([...created, gameCancelled('withdrawn')]).unlisted).toBe(true);
  expect(fold([...created, playerJoined('jan', 'green')]).unlisted).toBeUndefined();
});
