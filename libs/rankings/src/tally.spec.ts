import { it } from '@jest/globals';
import { assertThat, containsInAnyOrder, empty, is } from 'hamjest';
import { gameDrawn, gameWon } from '../../../test/support/given.js';
import { tally } from './tally.js';

const score = (playerId, points, wins, draws, losses) => ({ playerId, points, wins, draws, losses });

it('gives 3 points for a win and none for a loss', () => {
  assertThat(
    tally([gameWon('green', [])]),
    containsInAnyOrder(score('jan', 3, 1, 0, 0), score('ola', 0, 0, 0, 1)),
  );
});

it('gives each player 1 point for a draw', () => {
  assertThat(tally([gameDrawn()]), containsInAnyOrder(score('jan', 1, 0, 1, 0), score('ola', 1, 0, 1, 0)));
});

it('adds up a player’s games, whichever colour they had', () => {
  const outcomes = [
    gameWon('red', []),
    gameWon('green', [], { players: { red: 'eva', green: 'ola' } }),
    gameDrawn(),
  ];

  assertThat(
    tally(outcomes),
    containsInAnyOrder(score('ola', 7, 2, 1, 0), score('jan', 1, 0, 1, 1), score('eva', 0, 0, 0, 1)),
  );
});

it('leaves out unrated games', () => {
  assertThat(tally([gameWon('red', [], { rated: false }), gameDrawn({ rated: false })]), is(empty()));
});
