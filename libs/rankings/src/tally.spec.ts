import { it } from '@jest/globals';
import { assertThat, containsInAnyOrder } from 'hamjest';
import { tally } from './tally.js';

const result = (winner, seats) => ({ red: 'ola', green: 'jan', winner, ...seats });
const score = (playerId, points, wins, draws, losses) => ({ playerId, points, wins, draws, losses });

it('gives 3 points for a win and none for a loss', () => {
  assertThat(
    tally([result('green')]),
    containsInAnyOrder(score('jan', 3, 1, 0, 0), score('ola', 0, 0, 0, 1)),
  );
});

it('gives each player 1 point for a draw', () => {
  assertThat(tally([result(null)]), containsInAnyOrder(score('jan', 1, 0, 1, 0), score('ola', 1, 0, 1, 0)));
});

it('adds up a player’s games, whichever colour they had', () => {
  const outcomes = [result('red'), result('green', { red: 'eva', green: 'ola' }), result(null)];

  assertThat(
    tally(outcomes),
    containsInAnyOrder(score('ola', 7, 2, 1, 0), score('jan', 1, 0, 1, 1), score('eva', 0, 0, 0, 1)),
  );
});

it('takes back what a removed result gave', () => {
  assertThat(
    tally([result(null)], [result('red')]),
    containsInAnyOrder(score('ola', -2, -1, 1, 0), score('jan', 1, 0, 1, -1)),
  );
});
