import { describe, expect, it } from '@jest/globals';
import { principalOf } from '#principal';
import { InvalidBoard } from '#rules';
import {
  at,
  CLOCK,
  discDropped,
  drawDeclined,
  drawOffered,
  finished,
  fold,
  gameAborted,
  gameCancelled,
  gameCreated,
  gameDrawn,
  gameUnvoided,
  gameVoided,
  gameWon,
  left,
  midGame,
  nothing,
  playerJoined,
  playing,
  rematchCreated,
  rematchOffered,
  voided,
  waiting,
} from '../../../../test/support/given.js';
import { decideAgain, forfeiter } from './decide-again.js';
import { GameNotFound, NotAParticipant, NotYourTurn } from './refusals.js';

const resigned = (winner) => gameWon(winner, [], { reason: 'resignation', rated: false });
const offered = [...playing(), drawOffered('red')];
const move = (remaining) => left(remaining, 9000, discDropped('red', 4, 1));
const lostOnTime = gameWon('green', [], { reason: 'timeout', moveCount: 2, opening: 1 });
const shortOfTime = [...midGame(), left(4000, 9000, drawOffered('red'))];
const invitation = waiting({ invited: 'jan' });

describe('an event, decided again', () => {
  it.each([
    [nothing, gameCreated(), 'ola'],
    [waiting(), playerJoined('jan', 'green'), 'jan'],
    [playing(), discDropped('red', 4, 1), 'ola'],
    [playing(), resigned('red'), 'jan'],
    [playing(), resigned('red'), 'system'],
    [waiting(), gameCancelled('withdrawn'), 'ola'],
    [invitation, gameCancelled('withdrawn'), 'system'],
    [invitation, gameCancelled('declined'), 'system'],
    [finished(), gameVoided('other'), 'admin'],
    [voided(), gameUnvoided(), 'admin'],
    [nothing, gameCreated({ clock: CLOCK }), 'ola'],
    [playing(), drawOffered('red'), 'ola'],
    [offered, drawDeclined('green'), 'jan'],
    [offered, gameDrawn({ reason: 'agreement', rated: false }), 'jan'],
    [midGame(), move(8000), 'ola'],
    [midGame(), move(13_000), 'ola'],
    [midGame(), left(6000, 9000, drawOffered('green')), 'jan'],
    [midGame(), left(9000, 9000, drawOffered('green')), 'jan'],
    [shortOfTime, left(0, 9000, lostOnTime), 'system'],
    [playing(), gameAborted('green'), 'jan'],
    [waiting(), gameCancelled('expired'), 'system'],
    [playing(), gameCancelled('timeout'), 'system'],
  ])('comes out the same if it is genuine (%#)', (history, event, actor) => {
    expect(decideAgain(fold(history), at(5000, event), principalOf(actor))).toEqual([event]);
  });

  it.each([
    ['a game created for another', nothing, gameCreated(), 'eva', [gameCreated({ playerId: 'eva' })]],
    ['an abort put on the opponent', playing(), gameAborted('red'), 'jan', [gameAborted('green')]],
    ['an abort by the service', playing(), gameAborted('red'), 'system', []],
    ['a game created twice', waiting(), gameCreated(), 'ola', []],
    ['a disc in mid-air', playing(), discDropped('red', 4, 3), 'ola', [discDropped('red', 4, 1)]],
    ['a win claimed by the winner', playing(), gameWon('red', [[1, 1]]), 'ola', [resigned('green')]],
    ['a draw with no last move', playing(), gameDrawn(), 'ola', []],
    ['a void by a player', finished(), gameVoided('other'), 'ola', []],
    ['a void undone by a player', voided(), gameUnvoided(), 'ola', []],
    ['a player who gained time', midGame(), move(13_001), 'ola', [move(13_000)]],
    ['a player who lost more time than went by', midGame(), move(7999), 'ola', [move(8000)]],
    ['a move with no time recorded', midGame(), discDropped('red', 4, 1), 'ola', [move(8000)]],
    ['a flag that fell early', midGame(), left(0, 9000, lostOnTime), 'system', []],
    ['a flag claimed by the winner', shortOfTime, left(0, 9000, lostOnTime), 'jan', []],
    [
      'a rematch with the same player first',
      finished(),
      rematchCreated({ first: 'red' }),
      'ola',
      [rematchCreated(), rematchOffered('red')],
    ],
    [
      'a rated rematch of an unrated game',
      [gameCreated({ rated: false }), playerJoined('jan', 'green'), resigned('red')],
      rematchCreated({ rated: true }),
      'ola',
      [rematchCreated({ rated: false }), rematchOffered('red')],
    ],
    ['a pointer to a rematch that was not created', finished(), rematchOffered('red'), 'ola', []],
  ])('comes out otherwise for %s', (_, history, event, actor, decided) => {
    expect(decideAgain(fold(history), at(5000, event), principalOf(actor))).toEqual(decided);
  });

  it.each([true, false])(
    'may be a rematch of a rated game with rated: %s, as the rated boards were then',
    (rated) => {
      const event = rematchCreated({ rated });

      expect(decideAgain(fold(finished()), at(5000, event), principalOf('ola'))).toEqual([
        event,
        rematchOffered('red'),
      ]);
    },
  );

  it.each([
    [GameNotFound, nothing, discDropped('red', 1, 1), 'ola'],
    [InvalidBoard, nothing, gameCreated({ rows: 1e9 }), 'ola'],
    [NotYourTurn, playing(), discDropped('green', 1, 1), 'jan'],
    [NotAParticipant, playing(), discDropped('red', 1, 1), 'admin'],
    [NotAParticipant, waiting(), gameCancelled('declined'), 'system'],
    ['Its type is unknown.', playing(), { type: 'DiscRemoved', data: {} }, 'ola'],
  ])('can be refused with %p', (refusal, history, event, actor) => {
    expect(() => decideAgain(fold(history), at(5000, event), principalOf(actor))).toThrow(refusal);
  });
});

it.each([
  ['the loser', playing(), resigned('red'), 'jan'],
  ['the creator', invitation, gameCancelled('withdrawn'), 'ola'],
  ['the invited player', invitation, gameCancelled('declined'), 'jan'],
  ['nobody', playing(), discDropped('red', 4, 1), null],
])('the service can end a game on behalf of %s', (_, history, event, playerId) => {
  expect(forfeiter(fold(history), event)).toBe(playerId);
});
