import { expect, it } from '@jest/globals';
import { ADMIN, asPlayer } from '#principal';
import {
  at,
  discDropped,
  drawOffered,
  fold,
  gameCreated,
  gameDrawn,
  gameWon,
  iso,
  left,
  midGame,
  playerJoined,
  playing,
} from '../../../../test/support/given.js';
import { decideByItsRules } from './decide-again.js';
import { byEdition1 } from './earlier-rules.js';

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
  expect(byEdition1(fold(history), today)).toEqual(then);
});

it.each([
  ['a win', playing(), gameWon('red', [], { reason: 'resignation', moveCount: 0, opening: null })],
  [
    'a draw',
    [...playing(), drawOffered('red')],
    gameDrawn({ reason: 'agreement', moveCount: 0, opening: null }),
  ],
])('%s is decided again by the edition that it names', (_, history, ending) => {
  const again = (rulesEdition) =>
    decideByItsRules(
      fold(history),
      at(0, { ...ending, data: { ...ending.data, rulesEdition } }),
      asPlayer('jan'),
    );

  expect([again(1), again(2)]).toEqual([[ending], [{ ...ending, data: { ...ending.data, rated: false } }]]);
});

it('a result that was recorded with no moves is unrated by edition 2, and rated by edition 3', () => {
  const playedAt = iso(0);
  const game = fold([gameCreated({ invited: 'jan', playedAt }), playerJoined('jan', 'green')]);
  const isRated = (rulesEdition) =>
    decideByItsRules(game, at(0, gameDrawn({ reason: 'adjudication', playedAt, rulesEdition })), ADMIN)[0]
      .data.rated;

  expect([isRated(2), isRated(3)]).toEqual([false, true]);
});
