import { expect, it } from '@jest/globals';
import { discDropped, drawDeclined, drawOffered, playing } from '../support/given.js';
import { withHint } from './hint.js';

// Not a named import, which would fail to load while the function is missing.
const { drawOffers } = await import('../../libs/games/src/domain/history.js');

it('tells from a game’s events who offered a draw, though its board shows nothing of that', async () => {
  const history = [
    ...playing(),
    drawOffered('green'),
    discDropped('red', 4, 1),
    drawOffered('red'),
    drawDeclined('green'),
  ];

  await withHint(
    'Export drawOffers(history) from libs/games/src/domain/history.ts. It returns the colour of each DrawOffered, in order.',
    () => expect([drawOffers(playing()), drawOffers(history)]).toEqual([[], ['green', 'red']]),
  );
});
