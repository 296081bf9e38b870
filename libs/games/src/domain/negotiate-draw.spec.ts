import { describe, expect, it } from '@jest/globals';
import {
  discDropped,
  draw,
  drawDeclined,
  drawOffered,
  finished,
  fold,
  gameDrawn,
  given,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import {
  DrawAlreadyOffered,
  GameNotStarted,
  GameOver,
  NoDrawOffer,
  NotAParticipant,
  VersionConflict,
} from './refusals.js';

const offered = [...playing(), drawOffered('red')];
const declined = [...offered, drawDeclined('green')];
const redMoves = discDropped('red', 1, 1);
const agreed = gameDrawn({ reason: 'agreement', rated: false });

describe('a draw', () => {
  it.each([
    ['is offered on one’s own turn', playing(), draw('ola', 'offer'), drawOffered('red')],
    ['is offered on the other’s', playing(), draw('jan', 'offer'), drawOffered('green')],
    ['is accepted', offered, draw('jan', 'accept'), agreed],
    [
      'is rated once both have moved',
      [...playing('R G . . . . .'), drawOffered('red')],
      draw('jan', 'accept'),
      gameDrawn({ reason: 'agreement', moveCount: 2, opening: 1 }),
    ],
    ['is agreed when offers cross', offered, draw('jan', 'offer'), agreed],
    ['is declined', offered, draw('jan', 'decline'), drawDeclined('green')],
    ['is offered by who has just declined', declined, draw('jan', 'offer'), drawOffered('green')],
    ['is offered again after a move', [...declined, redMoves], draw('ola', 'offer'), drawOffered('red')],
  ])('%s', (_, history, command, event) => {
    given(history).when(command).emits(event);
  });

  it.each([
    ['stands when its maker moves', [...offered, redMoves], 'red'],
    ['lapses when its recipient moves', [...offered, redMoves, discDropped('green', 1, 2)], null],
    ['ends when it is declined', declined, null],
    ['ends with the game', [...offered, agreed], null],
  ])('offer %s', (_, history, drawOffer) => {
    expect(fold(history).drawOffer).toBe(drawOffer);
  });

  const AGAIN = 'You have offered a draw already. Wait for the next move.';
  const NONE = 'Your opponent has no offer of a draw standing. You can make one.';

  it.each([
    [DrawAlreadyOffered, offered, draw('ola', 'offer'), AGAIN],
    [DrawAlreadyOffered, declined, draw('ola', 'offer'), AGAIN],
    [DrawAlreadyOffered, [...offered, redMoves], draw('ola', 'offer'), AGAIN],
    [NoDrawOffer, playing(), draw('jan', 'accept'), NONE],
    [NoDrawOffer, declined, draw('jan', 'decline'), NONE],
    [NoDrawOffer, offered, draw('ola', 'accept'), NONE],
    [
      NotAParticipant,
      offered,
      draw('eva', 'accept'),
      'You are not a player in this game. Only its players can do that.',
    ],
    [
      VersionConflict,
      offered,
      draw('jan', 'accept', 2),
      'The game is at version 3, not 2. Read it again before you act.',
    ],
    [
      GameNotStarted,
      waiting(),
      draw('ola', 'offer'),
      'This game has not started. Wait for a second player to join.',
    ],
    [GameOver, finished(), draw('ola', 'offer'), 'This game is over. Create a new one to play again.'],
  ])('can be refused with %p (%#)', (kind, history, command, sentence) => {
    given(history).when(command).isRefusedWith(kind, sentence);
  });
});
