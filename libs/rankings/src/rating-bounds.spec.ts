import { it } from '@jest/globals';
import { assertThat, closeTo, hasProperties } from 'hamjest';
import { NEWCOMER, rate } from './standing.js';

const against = (opponent, outcome) => [{ outcome, opponent }];

it('a rating stays within its bounds when two players take turns to win, for a very long time', () => {
  let [ola, jan] = [NEWCOMER, NEWCOMER];
  for (let game = 0; game < 250_000; game++) {
    const outcomes = game % 2 === 0 ? ['win', 'loss'] : ['loss', 'win'];
    [ola, jan] = [rate(ola, against(jan, outcomes[0])), rate(jan, against(ola, outcomes[1]))];
  }

  assertThat(
    ola,
    hasProperties({
      rating: closeTo(2500, 2500),
      deviation: closeTo(250, 250),
      volatility: closeTo(0.5, 0.5),
    }),
  );
});
