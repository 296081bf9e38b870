import { describe, expect, it } from '@jest/globals';
import {
  abort,
  after,
  finished,
  fold,
  gameAborted,
  given,
  left,
  onTheClock,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { GameNotStarted, GameOver, GameStarted, NotAParticipant, VersionConflict } from './refusals.js';
import { describeEvent, describeGame } from './sentences.js';

describe('aborting a game', () => {
  it.each([
    ['ola', 'red', '. . . . . . .'],
    ['jan', 'green', '. . . . . . .'],
    ['ola', 'red', '. . . R . . .'],
    ['jan', 'green', '. . . R . . .'],
  ])('is open to %s (%s) at %s', (player, color, drawing) => {
    given(playing(drawing)).when(abort(player)).emits(gameAborted(color));
  });

  it('stops the clock', () => {
    given(onTheClock())
      .when(abort('jan'), after(3000))
      .emits(left(7000, 10_000, gameAborted('green')));
  });

  it('cancels it, and says who did', () => {
    const [game, names] = [fold([...playing(), gameAborted('green')]), new Map([['jan', 'Jan']])];

    expect([
      game.status,
      describeGame(game, names),
      describeEvent(gameAborted('green'), game, names),
    ]).toEqual(['cancelled', 'Jan (green) aborted the game.', 'Jan (green) aborted the game.']);
  });

  it.each([
    [
      GameStarted,
      playing('. . . R G . .'),
      abort('ola'),
      'Both players have dropped a disc, so this game cannot be aborted. You can resign.',
    ],
    [GameNotStarted, waiting(), abort('ola'), 'This game has not started. Wait for a second player to join.'],
    [GameOver, finished(), abort('ola'), 'This game is over. Create a new one to play again.'],
    [
      NotAParticipant,
      playing(),
      abort('eva'),
      'You are not a player in this game. Only its players can do that.',
    ],
    [
      VersionConflict,
      playing(),
      abort('ola', 1),
      'The game is at version 2, not 1. Read it again before you act.',
    ],
  ])('can be refused with %p', (kind, history, command, sentence) => {
    given(history).when(command).isRefusedWith(kind, sentence);
  });
});
