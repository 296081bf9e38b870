import { expect, it } from '@jest/globals';
import {
  discDropped,
  fold,
  gameDrawn,
  gameWon,
  left,
  midGame,
  playing,
} from '../../../../test/support/given.js';
import { byEarlierRules } from './earlier-rules.js';

const onTime = { reason: 'timeout', moveCount: 2, opening: 1 };

it.each([
  [
    'an early resignation was rated',
    playing(),
    gameWon('red', [], { reason: 'resignation', rated: false }),
    gameWon('red', [], { reason: 'resignation' }),
  ],
  [
    'an early draw was rated',
    playing(),
    gameDrawn({ reason: 'agreement', rated: false }),
    gameDrawn({ reason: 'agreement' }),
  ],
  [
    'every flag lost',
    midGame(),
    left(0, 9000, gameDrawn(onTime)),
    left(0, 9000, gameWon('green', [], onTime)),
  ],
  ['a disc fell as it does today', playing(), discDropped('red', 1, 1), discDropped('red', 1, 1)],
])('by the earlier rules, %s', (_, history, today, then) => {
  expect(byEarlierRules(fold(history), today)).toEqual(then);
});
