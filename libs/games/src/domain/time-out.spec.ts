import { describe, it } from '@jest/globals';
import {
  after,
  at,
  cancelled,
  CLOCK,
  DAY,
  discDropped,
  drawOffered,
  finished,
  gameCancelled,
  gameDrawn,
  gameWon,
  given,
  left,
  midGame,
  onTheClock,
  playing,
  waiting,
} from '../../../../test/support/given.js';
import { expire, timeOut } from './time-out.js';

const lostOnTime = gameWon('green', [], { reason: 'timeout', moveCount: 2, opening: 1 });
const twoMoves = [...playing(), discDropped('red', 1, 1), at(DAY, discDropped('green', 2, 1))];

describe.each([
  ['the player to move loses on the clock', midGame(), 11_000, left(0, 9000, lostOnTime)],
  ['a game with no move is cancelled', onTheClock(), 10_000, left(0, 10_000, gameCancelled('timeout'))],
  [
    'a game with one move is cancelled',
    [...onTheClock(), left(12_000, 10_000, discDropped('red', 1, 1))],
    10_000,
    left(12_000, 0, gameCancelled('timeout')),
  ],
  [
    'a flag is a draw if the opponent has no line left',
    playing('G . R . .', { rows: 1, connect: 3 }),
    14 * DAY,
    gameDrawn({ reason: 'timeout', columns: 5, rows: 1, connect: 3, moveCount: 2, opening: 1 }),
  ],
  [
    'a flag loses if only its own player has no line left',
    playing('R . G . . .', { rows: 1, connect: 3 }),
    14 * DAY,
    gameWon('green', [], { reason: 'timeout', columns: 6, rows: 1, connect: 3, moveCount: 2, opening: 1 }),
  ],
  ['an abandoned game is lost', twoMoves, 15 * DAY, lostOnTime],
  ['an offer of a draw wins no time', [...twoMoves, at(9 * DAY, drawOffered('red'))], 15 * DAY, lostOnTime],
  ['a game that is abandoned at the start is cancelled', playing(), 14 * DAY, gameCancelled('timeout')],
  ['a game that nobody joins is cancelled', waiting({ clock: CLOCK }), 14 * DAY, gameCancelled('expired')],
])('%s', (_, history, deadline, event) => {
  it('at its deadline', () => given(history).when(timeOut, after(deadline)).emits(event));

  it('and not before', () =>
    given(history)
      .when(timeOut, after(deadline - 1))
      .emits());

  it('and later by the length of an outage', () => {
    const outage = [deadline - 1000, deadline + 29_000];
    given(history)
      .when(timeOut, after(deadline + 29_999, outage))
      .emits();
    given(history)
      .when(timeOut, after(deadline + 31_000, outage))
      .emits(event);
  });
});

it.each([[finished()], [cancelled()]])('a game that is over has no deadline (%#)', (history) => {
  given(history)
    .when(timeOut, after(999 * DAY))
    .emits();
});

it('a seek that lapses ends its game only if that still waits', () => {
  given(waiting()).when(expire).emits(gameCancelled('expired'));
  given(playing()).when(expire).emits();
});
