import { describe, it } from '@jest/globals';
import {
  cancelled,
  finished,
  given,
  join,
  playerJoined,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { GameFull, GameOver, NotInvited, OwnGame, VersionConflict } from './refusals.js';

describe('joining a game', () => {
  it.each([
    ['red', 'green'],
    ['green', 'red'],
  ])('created as %s seats the newcomer as %s', (color, other) => {
    given(waiting({ color })).when(join('jan')).emits(playerJoined('jan', other));
  });

  it('is open to the invited player', () => {
    given(waiting({ invited: 'jan' }))
      .when(join('jan'))
      .emits(playerJoined('jan', 'green'));
  });

  it('is refused to anyone else when there is an invitation', () => {
    given(waiting({ invited: 'jan' }))
      .when(join('eva'))
      .isRefusedWith(NotInvited, 'The second seat is reserved for another player. Join a different game.');
  });

  it('is refused to the creator', () => {
    given(waiting({ invited: 'jan' }))
      .when(join('ola'))
      .isRefusedWith(OwnGame, 'You cannot play against yourself. Another player must take the second seat.');
  });

  it.each(['eva', 'jan'])('is refused to %s once both seats are taken', (player) => {
    given(playing()).when(join(player)).isRefusedWith(GameFull, 'This game already has two players.');
  });

  it.each([
    [finished(), 'This game is over. Create a new one to play again.'],
    [cancelled(), 'This game was cancelled. Create a new one to play.'],
  ])('is refused after the end (%#)', (history, sentence) => {
    given(history).when(join('eva')).isRefusedWith(GameOver, sentence);
  });

  it('checks the version before the status', () => {
    given(playing())
      .when(join('eva', 1))
      .isRefusedWith(VersionConflict, 'The game is at version 2, not 1. Read it again before you act.');
  });
});
