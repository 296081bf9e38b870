import { describe, expect, it } from '@jest/globals';
import {
  after,
  at,
  cancel,
  CLOCK,
  DAY,
  discDropped,
  draw,
  drawOffered,
  drop,
  fold,
  gameDrawn,
  gameWon,
  given,
  iso,
  join,
  left,
  midGame,
  onTheClock,
  playerJoined,
  playing,
  resign,
  waiting,
} from '../../../../test/support/given.js';
import { GameOver } from './refusals.js';
import { servedFor } from './time.js';

const OUT_OF_TIME = 'Time has run out in this game. Create a new one to play again.';
const TWO_MOVES = { moveCount: 2, opening: 1 };

describe('a clock', () => {
  it('starts when the second player joins', () => {
    given([...waiting({ clock: CLOCK }), at(60_000, playerJoined('jan', 'green'))])
      .when(drop('ola', 4), after(63_000))
      .emits(left(9000, 10_000, discDropped('red', 4, 1)));
  });

  it('runs for the player to move, from the last move', () => {
    given([...onTheClock(), at(3000, left(9000, 10_000, discDropped('red', 4, 1)))])
      .when(drop('jan', 4), after(3500))
      .emits(left(9000, 11_500, discDropped('green', 4, 2)));
  });

  it('takes a move in its last millisecond', () => {
    given(onTheClock())
      .when(drop('ola', 4), after(9999))
      .emits(left(2001, 10_000, discDropped('red', 4, 1)));
  });

  it('gives no time for a node whose own clock is behind', () => {
    given(onTheClock())
      .when(drop('ola', 4), after(-500))
      .emits(left(12_000, 10_000, discDropped('red', 4, 1)));
  });

  it.each([
    ['a resignation', resign('jan'), gameWon('red', [], { reason: 'resignation', ...TWO_MOVES })],
    ['an offer of a draw', draw('jan', 'offer'), drawOffered('green')],
  ])('is read for %s too, with no increment', (_, command, event) => {
    given(midGame())
      .when(command, after(4000))
      .emits(left(7000, 9000, event));
  });

  it('runs on through an offer of a draw', () => {
    given([...midGame(), at(4000, left(7000, 9000, drawOffered('green')))])
      .when(draw('ola', 'accept'), after(5000))
      .emits(left(6000, 9000, gameDrawn({ reason: 'agreement', ...TWO_MOVES })));
  });

  it('is folded from what the events record', () => {
    expect(fold([...onTheClock(), at(3000, left(1, 2, discDropped('red', 4, 1)))])).toMatchObject({
      clock: { ...CLOCK, remainingMs: { red: 1, green: 2 } },
      countedFrom: iso(3000),
    });
  });
});

describe('once time has run out', () => {
  it.each([
    ['a move', midGame(), drop('ola', 4), 11_000],
    ['a resignation', midGame(), resign('jan'), 11_000],
    ['a draw', [...midGame(), drawOffered('green')], draw('ola', 'accept'), 11_000],
    ['a move with no clock', playing(), drop('ola', 4), 14 * DAY],
    ['joining', waiting({ clock: CLOCK }), join('jan'), 14 * DAY],
    ['withdrawing', waiting(), cancel('ola'), 14 * DAY],
  ])('%s is refused', (_, history, command, milliseconds) => {
    given(history).when(command, after(milliseconds)).isRefusedWith(GameOver, OUT_OF_TIME);
  });
});

describe('an outage is charged to nobody', () => {
  it.each([
    ['within the turn', [[1000, 31_000]], 8000],
    ['that began before the turn', [[-5000, 33_000]], 11_000],
    ['that has not ended', [[2000, 99_000]], 10_000],
    [
      'twice, after an earlier one',
      [
        [-9000, -1000],
        [1000, 11_000],
        [12_000, 32_000],
      ],
      8000,
    ],
    [
      'and is no gift while it lies ahead',
      [
        [1000, 31_000],
        [40_000, 50_000],
      ],
      8000,
    ],
  ])('%s', (_, outages, remaining) => {
    given(onTheClock())
      .when(drop('ola', 4), after(34_000, ...outages))
      .emits(left(remaining, 10_000, discDropped('red', 4, 1)));
  });

  it.each([
    [[], 90],
    [[[50, 90]], 90],
    [[[50, 95]], 45],
    [
      [
        [0, 10],
        [60, 80],
        [92, 200],
      ],
      82,
    ],
    [
      [
        [0, 10],
        [60, 85],
        [92, 200],
      ],
      57,
    ],
    [[[150, 200]], 90],
  ])('so with outages %j, the last 10 ms of service before 100 began at %d', (outages, since) => {
    expect(servedFor(10, after(100, ...outages))).toBe(after(since).at);
  });
});
