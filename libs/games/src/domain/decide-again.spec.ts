import { describe, expect, it } from '@jest/globals';
import { InvalidBoard } from '#rules';
import {
  discDropped,
  finished,
  fold,
  gameCancelled,
  gameCreated,
  gameDrawn,
  gameUnvoided,
  gameVoided,
  gameWon,
  nothing,
  playerJoined,
  playing,
  voided,
  waiting,
} from '../../../../test/support/given.js';
import { decideAgain } from './decide-again.js';
import { GameNotFound, NotAParticipant, NotYourTurn } from './refusals.js';

const resigned = (winner) => gameWon(winner, [], { reason: 'resignation' });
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
  ])('comes out the same if it is genuine (%#)', (history, event, actor) => {
    expect(decideAgain(fold(history), event, actor)).toEqual([event]);
  });

  it.each([
    ['a game created for another', nothing, gameCreated(), 'eva', [gameCreated({ playerId: 'eva' })]],
    ['a game created twice', waiting(), gameCreated(), 'ola', []],
    ['a disc in mid-air', playing(), discDropped('red', 4, 3), 'ola', [discDropped('red', 4, 1)]],
    ['a win claimed by the winner', playing(), gameWon('red', [[1, 1]]), 'ola', [resigned('green')]],
    ['a draw with no last move', playing(), gameDrawn(), 'ola', []],
    ['a void by a player', finished(), gameVoided('other'), 'ola', []],
    ['a void undone by a player', voided(), gameUnvoided(), 'ola', []],
    ['an unknown type', playing(), { type: 'DiscRemoved', data: {} }, 'ola', []],
  ])('comes out otherwise for %s', (_, history, event, actor, decided) => {
    expect(decideAgain(fold(history), event, actor)).toEqual(decided);
  });

  it.each([
    [GameNotFound, nothing, discDropped('red', 1, 1), 'ola'],
    [InvalidBoard, nothing, gameCreated({ rows: 1e9 }), 'ola'],
    [NotYourTurn, playing(), discDropped('green', 1, 1), 'jan'],
    [NotAParticipant, playing(), discDropped('red', 1, 1), 'admin'],
    [NotAParticipant, waiting(), gameCancelled('declined'), 'system'],
  ])('can be refused with %p', (refusal, history, event, actor) => {
    expect(() => decideAgain(fold(history), event, actor)).toThrow(refusal);
  });
});
