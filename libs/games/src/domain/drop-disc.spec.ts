import { describe, it } from '@jest/globals';
import { ColumnFull, ColumnOutOfRange } from '#rules';
import {
  cancelled,
  discDropped,
  drop,
  finished,
  gameDrawn,
  gameWon,
  given,
  playerJoined,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { GameNotStarted, GameOver, NotAParticipant, NotYourTurn, VersionConflict } from './refusals.js';

describe('a move', () => {
  it('is the creator’s first, whatever their colour', () => {
    given([...waiting({ color: 'green' }), playerJoined('jan', 'red')])
      .when(drop('ola', 4))
      .emits(discDropped('green', 4, 1));
  });

  it('is then the other player’s, and lands on top', () => {
    given(playing('. . . R . . .'))
      .when(drop('jan', 4))
      .emits(discDropped('green', 4, 2));
  });

  it('is accepted at the expected version', () => {
    given(playing())
      .when(drop('ola', 1, 2))
      .emits(discDropped('red', 1, 1));
  });
});

// prettier-ignore
describe('the game', () => {
  it('is won by a rising diagonal', () => {
    given(playing(`
      . . R G . . .
      . R G G . . .
      R G R R . . G
    `))
      .when(drop('ola', 4))
      .emits(
        discDropped('red', 4, 4),
        gameWon('red', [[1, 1], [2, 2], [3, 3], [4, 4]], { moveCount: 11, opening: 1 }),
      );
  });

  it('is won by the second player', () => {
    given(playing(`
      . R G . . . .
      . R G . . . .
      . R G . . . R
    `))
      .when(drop('jan', 3))
      .emits(
        discDropped('green', 3, 4),
        gameWon('green', [[3, 1], [3, 2], [3, 3], [3, 4]], { moveCount: 8, opening: 2 }),
      );
  });

  const small = { columns: 3, rows: 3, connect: 3, moveCount: 9, opening: 1 };

  it('is drawn by a full board', () => {
    given(playing(`
      G R .
      R G G
      R G R
    `, small))
      .when(drop('ola', 3))
      .emits(discDropped('red', 3, 3), gameDrawn(small));
  });

  it('is won, not drawn, by a line on the last free cell', () => {
    given(playing(`
      G R .
      R R G
      R G G
    `, small))
      .when(drop('ola', 3))
      .emits(discDropped('red', 3, 3), gameWon('red', [[1, 1], [2, 2], [3, 3]], small));
  });
});

// Each case also breaks the rules below it, which shows the order of the checks.
describe('a move is refused', () => {
  it('to somebody who is not playing', () => {
    given(finished())
      .when(drop('eva', 9, 1))
      .isRefusedWith(NotAParticipant, 'You are not a player in this game. Only its players can do that.');
  });

  it('at another version than expected', () => {
    given(finished())
      .when(drop('jan', 9, 7))
      .isRefusedWith(VersionConflict, 'The game is at version 3, not 7. Read it again before you act.');
  });

  it('before anybody has joined', () => {
    given(waiting())
      .when(drop('ola', 9))
      .isRefusedWith(GameNotStarted, 'This game has not started. Wait for a second player to join.');
  });

  it('after the end', () => {
    given(finished())
      .when(drop('jan', 9))
      .isRefusedWith(GameOver, 'This game is over. Create a new one to play again.');
  });

  it('in a cancelled game', () => {
    given(cancelled())
      .when(drop('ola', 9))
      .isRefusedWith(GameOver, 'This game was cancelled. Create a new one to play.');
  });

  it('out of turn', () => {
    given(playing())
      .when(drop('jan', 9))
      .isRefusedWith(NotYourTurn, 'It is not your turn. Wait for red to move.');
  });

  it('off the board', () => {
    given(playing())
      .when(drop('ola', 9))
      .isRefusedWith(ColumnOutOfRange, 'There is no column 9. Choose one from 1 to 7.');
  });

  it('in a full column', () => {
    given(playing('R G . .', { rows: 1 }))
      .when(drop('ola', 2))
      .isRefusedWith(ColumnFull, 'Column 2 is full. Open columns: 3, 4.');
  });
});
