import { expect, it } from '@jest/globals';
import { Aggregates } from '#event-store';
import { GAME } from '#games';
import { AT, draw, drawOffered, given, playing } from '../support/given.js';
import { withHint } from './hint.js';

const aggregates = new Aggregates();
aggregates.register(GAME);

it('says in a new DrawDeclined whose offer it was', () =>
  withHint(
    'Add offeredBy to DrawDeclined in libs/contract/src/events.ts, and fill it in libs/games/src/domain/negotiate-draw.ts.',
    () =>
      given([...playing(), drawOffered('red')])
        .when(draw('jan', 'decline'))
        .emits({ type: 'DrawDeclined', data: { color: 'green', offeredBy: 'red' } }),
  ));

it.each([
  ['green', 'red'],
  ['red', 'green'],
])('reads one that %s declined before the change as an offer by %s', (color, offeredBy) => {
  const data = Object.freeze({ color });
  const stored = { stream: 'game-1', version: 4, type: 'DrawDeclined', schemaVersion: 1, at: AT, data };

  return withHint(
    'Stored events cannot change. Give DrawDeclined an upcaster in libs/games/src/game.aggregate.ts, which returns a copy of the data with offeredBy.',
    () => expect(aggregates.upcast(stored).data).toEqual({ color, offeredBy }),
  );
});
