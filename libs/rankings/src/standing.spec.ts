import { describe, it } from '@jest/globals';
import { assertThat, closeTo, contains, hasProperties } from 'hamjest';
import { afterOutcome, NEWCOMER, NO_GAMES, rate } from './standing.js';

const against = (opponent, outcome) => ({ outcome, opponent });
const after = (...outcomes) => outcomes.reduce((tally, outcome) => afterOutcome(tally, outcome), NO_GAMES);

describe('a rating', () => {
  // Mark Glickman, "Example of the Glicko-2 system". He rounds at each step, which moves the last digit.
  it('agrees with Glickman’s worked example', () => {
    const period = [
      against({ rating: 1400, deviation: 30 }, 'win'),
      against({ rating: 1550, deviation: 100 }, 'loss'),
      against({ rating: 1700, deviation: 300 }, 'loss'),
    ];

    assertThat(
      rate({ rating: 1500, deviation: 200, volatility: 0.06 }, period),
      hasProperties({
        rating: closeTo(1464.06, 0.01),
        deviation: closeTo(151.52, 0.01),
        volatility: closeTo(0.05999, 0.00001),
      }),
    );
  });

  // The root of the equation in his step 5, found by bisection. A tau of 0.45 gives 0.06062.
  it('grows volatile after upsets by a tau of 0.5, the package’s default', () => {
    const upsets = Array(10).fill(against({ rating: 1800, deviation: 50 }, 'win'));

    assertThat(rate({ ...NEWCOMER, deviation: 50 }, upsets).volatility, closeTo(0.060775, 0.000001));
  });

  it('is 1662.3, 1500 or 1337.7 after a first game between newcomers', () => {
    assertThat(
      ['win', 'draw', 'loss'].map((outcome) => rate(NEWCOMER, [against(NEWCOMER, outcome)]).rating),
      contains(closeTo(1662.3, 0.05), closeTo(1500, 0), closeTo(1337.7, 0.05)),
    );
  });

  it.each([
    [{ rating: 4999 }, 4999, 'win', { rating: 5000 }],
    [{ rating: 1 }, 1, 'loss', { rating: 0 }],
    [{ deviation: 900 }, 4000, 'loss', { deviation: 500 }],
    [{ volatility: 2 }, 1500, 'draw', { volatility: 1 }],
  ])('from %j, against %d, after a %s, is held at %j', (figures, rating, outcome, bound) => {
    assertThat(
      rate({ ...NEWCOMER, ...figures }, [against({ rating, deviation: 50 }, outcome)]),
      hasProperties(bound),
    );
  });
});

it('gives 3 points for a win and 1 for a draw', () => {
  assertThat(after('win', 'draw', 'loss', 'win'), hasProperties({ points: 7, wins: 2, draws: 1, losses: 1 }));
});

it.each([
  [['win', 'win'], 2, 2],
  [['win', 'win', 'draw'], 0, 2],
  [['win', 'win', 'loss', 'win'], 1, 2],
  [['loss'], 0, 0],
])('counts the runs of wins in %j', (outcomes, streak, bestStreak) => {
  assertThat(after(...outcomes), hasProperties({ streak, bestStreak }));
});
