import { expect, it } from '@jest/globals';
import { DrawAlreadyOffered } from '../../libs/games/src/domain/refusals.js';
import {
  after,
  discDropped,
  draw,
  drawDeclined,
  drawOffered,
  fold,
  given,
  playing,
} from '../support/given.js';
import { withHint } from './hint.js';

const declined = [...playing(), drawOffered('red'), drawDeclined('green'), discDropped('red', 4, 1)];

it('refuses Ola another offer of a draw once Jan has declined hers, even after a move', () =>
  withHint(
    'The decision sees only the state. Have the DrawDeclined case in evolve.ts keep who declined, in a new field of Game. Then throw DrawAlreadyOffered in negotiate-draw.ts.',
    () => expect(() => draw('ola', 'offer')(fold(declined), after(0))).toThrow(DrawAlreadyOffered),
  ));

it('still lets Jan offer one', () =>
  withHint('Only the player whose offer was declined is refused.', () =>
    given(declined).when(draw('jan', 'offer')).emits(drawOffered('green')),
  ));

it('lets Ola offer again if Jan only played on', () =>
  withHint('An offer that lapsed was not declined.', () =>
    given([...playing('. . . R . . .'), drawOffered('red'), discDropped('green', 1, 1)])
      .when(draw('ola', 'offer'))
      .emits(drawOffered('red')),
  ));
