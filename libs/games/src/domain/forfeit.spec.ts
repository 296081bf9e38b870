import { it } from '@jest/globals';
import {
  after,
  cancelled,
  DAY,
  finished,
  gameCancelled,
  gameWon,
  given,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { forfeit } from './forfeit.js';

it.each([
  ['withdraws the game that they created', waiting(), 'ola', [gameCancelled('withdrawn')]],
  ['declines an invitation', waiting({ invited: 'jan' }), 'jan', [gameCancelled('declined')]],
  [
    'resigns a live game',
    playing('R G . . . . .'),
    'jan',
    [gameWon('red', [], { reason: 'resignation', moveCount: 2, opening: 1 })],
  ],
  [
    'resigns unrated before both have moved',
    playing(),
    'jan',
    [gameWon('red', [], { reason: 'resignation', rated: false })],
  ],
  ['leaves a finished game alone', finished(), 'jan', []],
  ['leaves a cancelled game alone', cancelled(), 'ola', []],
])('a player who has gone %s', (_, history, playerId, events) => {
  given(history)
    .when((game, now) => forfeit(game, playerId, now))
    .emits(...events);
});

it('a game whose time has run out ends for that reason', () => {
  given(waiting())
    .when((game, now) => forfeit(game, 'ola', now), after(14 * DAY))
    .emits(gameCancelled('expired'));
});
