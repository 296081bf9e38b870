import { describe, expect, it } from '@jest/globals';
import { COMPUTER_ID } from '#contract';
import {
  cancelled,
  CLOCK,
  discDropped,
  drawDeclined,
  drawOffered,
  finished,
  fold,
  gameCancelled,
  gameCreated,
  gameDrawn,
  gameUnvoided,
  gameWon,
  playerJoined,
  playing,
  rematchCreated,
  rematchOffered,
  voided,
  waiting,
} from '../../../../test/support/given.js';
import { describeEvent, describeGame } from './sentences.js';

const names = new Map([
  ['ola', 'Ola'],
  ['jan', 'Jan'],
]);
const invitation = waiting({ invited: 'jan' });

describe('an event', () => {
  it.each([
    [[gameCreated()], 'Ola (red) created a game of 7 columns by 6 rows, with 4 in a line to win.'],
    [
      [gameCreated({ columns: 1, invited: 'jan' })],
      'Ola (red) created a game of 1 column by 6 rows, with 4 in a line to win, and invited Jan.',
    ],
    [[...waiting(), playerJoined('jan', 'green')], 'Jan (green) joined the game.'],
    [[...playing(), discDropped('red', 3, 1)], 'Ola (red) dropped a disc in column 3.'],
    [[...playing(), gameWon('green', [[1, 1]])], 'Jan (green) wins with 4 in a line.'],
    [
      [...playing(), gameWon('green', [], { reason: 'resignation' })],
      'Ola (red) resigned. Jan (green) wins.',
    ],
    [[...playing(), gameDrawn()], 'The board is full. The game is a draw.'],
    [cancelled(), 'Ola (red) cancelled the game.'],
    [voided(), 'An admin voided the result (reason: cheating).'],
    [[...voided(), gameUnvoided()], 'An admin restored the result.'],
    [[...invitation, gameCancelled('declined')], 'Jan declined the invitation.'],
    [
      [gameCreated({ clock: CLOCK })],
      'Ola (red) created a game of 7 columns by 6 rows, with 4 in a line to win and 10 seconds each plus 2 a move.',
    ],
    [
      [rematchCreated({ clock: { initialSeconds: 1, incrementSeconds: 0 } })],
      'Ola (red) created a rematch of 7 columns by 6 rows, with 4 in a line to win and 1 second each, and invited Jan.',
    ],
    [
      [gameCreated({ clock: { initialSeconds: 86_400, incrementSeconds: 86_400 } })],
      'Ola (red) created a game of 7 columns by 6 rows, with 4 in a line to win and 1 day each plus 1 day a move.',
    ],
    [[...playing(), drawOffered('green')], 'Jan (green) offered a draw.'],
    [[...playing(), drawOffered('green'), drawDeclined('red')], 'Ola (red) declined the draw.'],
    [[...finished(), rematchOffered('green')], 'Jan (green) asked for a rematch.'],
    [[...waiting(), gameCancelled('expired')], 'Nobody joined in time. The game is cancelled.'],
  ])('is told in a sentence (%#)', (history, sentence) => {
    expect(describeEvent(history.at(-1), fold(history), names)).toBe(sentence);
  });
});

describe('a game', () => {
  const oneMove = playing('. . R . . . .');

  it.each([
    [waiting(), 'Ola (red) is waiting for an opponent.'],
    [invitation, 'Ola (red) is waiting for Jan to join.'],
    [playing(), 'Jan (green) joined the game. Ola (red) to move.'],
    [oneMove, 'Ola (red) dropped a disc in column 3. Jan (green) to move.'],
    [
      [...oneMove, gameWon('red', [[3, 1]])],
      'Ola (red) dropped a disc in column 3. Ola (red) wins with 4 in a line.',
    ],
    [
      [...oneMove, gameDrawn()],
      'Ola (red) dropped a disc in column 3. The board is full. The game is a draw.',
    ],
    [[...oneMove, gameWon('red', [], { reason: 'resignation' })], 'Jan (green) resigned. Ola (red) wins.'],
    [
      playing('R R . G G . .', { connect: 3 }).concat(drawOffered('red'), discDropped('red', 3, 1)),
      'Ola (red) dropped a disc in column 3.',
    ],
    [playing('R G', { rows: 1, connect: 2 }), 'Jan (green) dropped a disc in column 2.'],
    [cancelled(), 'Ola (red) cancelled the game.'],
    [
      [...oneMove, drawOffered('red')],
      'Ola (red) dropped a disc in column 3. Ola (red) offers a draw. Jan (green) to move.',
    ],
    [[...oneMove, gameDrawn({ reason: 'agreement' })], 'The players agreed to a draw.'],
    [[...oneMove, gameWon('red', [], { reason: 'timeout' })], 'Jan (green) ran out of time. Ola (red) wins.'],
    [
      [...oneMove, gameCancelled('timeout')],
      'Jan (green) ran out of time before their first move. The game is cancelled.',
    ],
    [
      [...waiting(), playerJoined(COMPUTER_ID, 'green')],
      'Computer (green) joined the game. Ola (red) to move.',
    ],
    [[rematchCreated()], 'Ola (red) is waiting for Jan to join.'],
    [[rematchCreated(), playerJoined('jan', 'green')], 'Jan (green) joined the game. Jan (green) to move.'],
    [
      [...oneMove, gameDrawn({ reason: 'timeout' })],
      'Jan (green) ran out of time, but Ola (red) could not have made a line. The game is a draw.',
    ],
    [
      [...oneMove, gameDrawn({ reason: 'agreement', rated: false })],
      'The players agreed to a draw. The game is unrated, since it ended before both players had dropped a disc.',
    ],
    [
      [
        gameCreated({ rated: false }),
        playerJoined('jan', 'green'),
        gameDrawn({ reason: 'agreement', rated: false }),
      ],
      'The players agreed to a draw.',
    ],
    [voided(), 'Jan (green) resigned. Ola (red) wins. An admin has voided this result.'],
  ])('says what happened last and what comes next (%#)', (history, sentence) => {
    expect(describeGame(fold(history), names)).toBe(sentence);
  });

  it('has words for a player whose name is not known', () => {
    expect(describeGame(fold(waiting()), new Map())).toBe(
      'A former player (red) is waiting for an opponent.',
    );
  });
});
