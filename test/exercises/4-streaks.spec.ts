import { expect, it } from '@jest/globals';
import { afterOutcome, NO_GAMES } from '../../libs/rankings/src/standing.js';
import { withHint } from './hint.js';

function streaksAfter(...outcomes) {
  const { streak, bestStreak } = outcomes.reduce((tally, outcome) => afterOutcome(tally, outcome), NO_GAMES);
  return { streak, bestStreak };
}

it('keeps a winning streak through a draw', () =>
  withHint(
    'In afterOutcome, in libs/rankings/src/standing.ts, a draw must leave the streak as it was. No event has to change.',
    () => expect(streaksAfter('win', 'draw', 'win')).toEqual({ streak: 2, bestStreak: 2 }),
  ));

it('still ends it at a loss', () =>
  withHint('A loss sets the streak to 0, and a draw adds nothing to it.', () =>
    expect(streaksAfter('win', 'loss', 'draw')).toEqual({ streak: 0, bestStreak: 1 }),
  ));
