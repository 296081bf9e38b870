import { describe, it } from '@jest/globals';
import { finished, gameWon, given, playing, resign, waiting } from '../../../../test/support/given.js';
import { GameNotStarted, GameOver, NotAParticipant, VersionConflict } from './refusals.js';

describe('resigning', () => {
  it.each([
    ['ola', 'green'],
    ['jan', 'red'],
  ])('by %s gives the game to %s, whoever is to move', (player, winner) => {
    given(playing('. . R G . . .'))
      .when(resign(player))
      .emits(gameWon(winner, [], { reason: 'resignation', moveCount: 2, opening: 3 }));
  });

  it('before both have dropped a disc is unrated', () => {
    given(playing('. . R . . . .'))
      .when(resign('jan'))
      .emits(gameWon('red', [], { reason: 'resignation', rated: false, moveCount: 1, opening: 3 }));
  });

  it('before the first move records no opening', () => {
    given(playing())
      .when(resign('ola'))
      .emits(gameWon('green', [], { reason: 'resignation', rated: false, moveCount: 0, opening: null }));
  });

  it.each([
    [
      NotAParticipant,
      playing(),
      resign('eva'),
      'You are not a player in this game. Only its players can do that.',
    ],
    [
      VersionConflict,
      playing(),
      resign('ola', 1),
      'The game is at version 2, not 1. Read it again before you act.',
    ],
    [
      GameNotStarted,
      waiting(),
      resign('ola'),
      'This game has not started. Wait for a second player to join.',
    ],
    [GameOver, finished(), resign('ola'), 'This game is over. Create a new one to play again.'],
  ])('can be refused with %p', (kind, history, command, sentence) => {
    given(history).when(command).isRefusedWith(kind, sentence);
  });
});
