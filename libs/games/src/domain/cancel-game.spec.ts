import { describe, it } from '@jest/globals';
import {
  cancel,
  cancelled,
  finished,
  gameCancelled,
  given,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { GameOver, GameStarted, NotAParticipant, VersionConflict } from './refusals.js';

describe('cancelling a game', () => {
  it('lets the creator withdraw', () => {
    given(waiting()).when(cancel('ola')).emits(gameCancelled('withdrawn'));
  });

  it('lets the invited player decline', () => {
    given(waiting({ invited: 'jan' }))
      .when(cancel('jan'))
      .emits(gameCancelled('declined'));
  });

  it.each([
    [
      NotAParticipant,
      waiting(),
      cancel('jan'),
      'You are not a player in this game. Only its players can do that.',
    ],
    [
      VersionConflict,
      waiting(),
      cancel('ola', 2),
      'The game is at version 1, not 2. Read it again before you act.',
    ],
    [
      VersionConflict,
      waiting({ invited: 'jan' }),
      cancel('jan', 2),
      'The game is at version 1, not 2. Read it again before you act.',
    ],
    [GameStarted, playing(), cancel('jan'), 'This game has started and cannot be cancelled. You can resign.'],
    [GameOver, finished(), cancel('ola'), 'This game is over. Create a new one to play again.'],
    [GameOver, cancelled(), cancel('ola'), 'This game was cancelled. Create a new one to play.'],
  ])('can be refused with %p (%#)', (kind, history, command, sentence) => {
    given(history).when(command).isRefusedWith(kind, sentence);
  });
});
