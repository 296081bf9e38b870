import { expect, it } from '@jest/globals';
import { COMPUTER_ID } from '#contract';
import { discDropped, fold, gameCreated, gameWon, playerJoined } from '../../../../test/support/given.js';
import { isComputerToMove } from './game.js';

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
