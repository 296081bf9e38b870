import { describe, expect, it } from '@jest/globals';
import { principalOf } from '#principal';
import {
  after,
  at,
  CLOCK,
  discDropped,
  drawOffered,
  drop,
  fold,
  gameCancelled,
  gameCreated,
  gameWon,
  given,
  left,
  playerJoined,
} from '../../../../test/support/given.js';
import { callOff } from './call-off.js';
import { decideAgain } from './decide-again.js';
import { forfeit } from './forfeit.js';
import { negotiateDraw } from './negotiate-draw.js';
import { GameOver } from './refusals.js';
import { describeGame } from './sentences.js';
import { timeOut } from './time-out.js';

/** The clock has 10 seconds, so it would run out long before the minute to show up. */
const paired = (settings) => [
  gameCreated({
    invited: 'jan',
    tournamentId: 'cup',
    showUpSeconds: 60,
    tournamentEdition: 2,
    clock: CLOCK,
    ...settings,
  }),
  playerJoined('jan', 'green'),
];
const redHasMoved = [...paired(), at(50_000, left(12_000, 10_000, discDropped('red', 1, 1)))];
const bothHaveMoved = [...redHasMoved, at(100_000, left(12_000, 12_000, discDropped('green', 1, 2)))];
const wonBy = (winner, facts) =>
  gameWon(winner, [], { reason: 'timeout', rated: false, tournamentId: 'cup', ...facts });
const SECOND_WINS = wonBy('green', { seen: true });
const NEITHER_CAME = gameCancelled('timeout');
const SECOND_LEFT = { type: 'GameCancelled', data: { reason: 'timeout', color: 'green' } };
const timeOutIfSeen = (game, now) => timeOut(game, now, { isSecondSeen: true });

describe('a player’s clock', () => {
  it('loses nothing before their first disc, which earns the increment', () => {
    given(paired())
      .when(drop('ola', 1), after(59_999))
      .emits(left(12_000, 10_000, discDropped('red', 1, 1)));
    given(redHasMoved)
      .when(drop('jan', 1), after(109_999))
      .emits(left(12_000, 12_000, discDropped('green', 1, 2)));
  });

  it('runs from then on', () => {
    given(bothHaveMoved).when(timeOut, after(111_999)).emits();
    given(bothHaveMoved)
      .when(timeOut, after(112_000))
      .emits(left(0, 12_000, wonBy('green', { rated: true, moveCount: 2, opening: 1 })));
  });

  it('is not read by an early offer of a draw, which gains no time', () => {
    const offer = (game, now) => negotiateDraw(game, { by: principalOf('ola') }, 'offer', now);
    const offered = [...paired(), at(30_000, drawOffered('red'))];

    given(paired()).when(offer, after(30_000)).emits(drawOffered('red'));
    given(offered).when(timeOutIfSeen, after(59_999)).emits();
    given(offered).when(timeOutIfSeen, after(60_000)).emits(SECOND_WINS);
  });
});

describe.each([CLOCK, undefined])('when the first player stays away (clock: %j)', (clock) => {
  const begun = paired({ clock });

  it('the second wins at the deadline, if they were seen', () => {
    given(begun).when(timeOutIfSeen, after(59_999)).emits();
    given(begun).when(timeOutIfSeen, after(60_000)).emits(SECOND_WINS);
  });

  it('the second has as long again to be seen, and the first cannot move meanwhile', () => {
    given(begun).when(timeOut, after(119_999)).emits();
    given(begun).when(timeOutIfSeen, after(119_999)).emits(SECOND_WINS);
    expect(() => drop('ola', 1)(fold(begun), after(60_000))).toThrow(GameOver);
  });

  it('the game is cancelled if they are not', () => {
    given(begun).when(timeOut, after(120_000)).emits(NEITHER_CAME);
  });

  it('downtime counts against neither', () => {
    given(begun)
      .when(timeOutIfSeen, after(69_999, [1000, 11_000]))
      .emits();
    given(begun)
      .when(timeOut, after(129_999, [70_000, 80_000]))
      .emits();
    given(begun)
      .when(timeOut, after(130_000, [70_000, 80_000]))
      .emits(NEITHER_CAME);
  });
});

it('a second player who stays away loses to the first, who has moved', () => {
  given(redHasMoved).when(timeOut, after(109_999)).emits();
  given(redHasMoved)
    .when(timeOut, after(110_000))
    .emits(wonBy('red', { moveCount: 1, opening: 1 }));
});

describe.each([
  ['suspended', forfeit],
  ['withdrawn', callOff],
])('once the first player has missed the deadline, and a player is %s', (_, end) => {
  const leaves = (player) => (game, now) => end(game, player, now);

  it('both forfeit at once, if that is the second', () => {
    given(paired()).when(leaves('jan'), after(60_000)).emits(SECOND_LEFT);
  });

  it.each([60_000, 120_000])('the second must still be seen, if that is the first (%i ms)', (time) => {
    given(paired()).when(leaves('ola'), after(time)).emits();
  });
});

it.each([
  [
    NEITHER_CAME,
    'Ola (red) did not drop a first disc in time, and Jan (green) stayed away too. Both forfeit.',
  ],
  [
    SECOND_LEFT,
    'Ola (red) did not drop a first disc in time, and Jan (green) left the tournament. Both forfeit.',
  ],
])('a double forfeit is told as one (%#)', (event, sentence) => {
  const names = new Map(Object.entries({ ola: 'Ola', jan: 'Jan' }));
  expect(describeGame(fold([...paired(), event]), names)).toBe(sentence);
});

describe('verify', () => {
  const again = (time, event, history = paired(), actor = 'system') =>
    decideAgain(fold(history), at(time, event), principalOf(actor));

  it.each([
    [60_000, SECOND_WINS],
    [120_000, NEITHER_CAME],
    [60_000, SECOND_LEFT],
  ])('takes an ending from %i ms on, and from the service alone', (time, event) => {
    expect(again(time, event)).toEqual([event]);
    expect(again(time - 1, event)).not.toEqual([event]);
    expect(again(time, event, paired(), 'jan')).toEqual([]);
  });

  it('takes no win by a second player who was not seen', () => {
    expect(again(60_000, wonBy('green'))).toEqual([]);
  });

  it('judges a game of edition 1 by its own rules', () => {
    const earlier = paired({ clock: undefined, tournamentEdition: undefined });

    for (const event of [SECOND_WINS, NEITHER_CAME])
      expect(again(120_000, event, earlier)).toEqual([wonBy('green')]);
  });

  it('takes a late first disc, which an outage may explain, but none that was charged for', () => {
    const free = left(12_000, 10_000, discDropped('red', 1, 1));

    expect(again(90_000, free, paired(), 'ola')).toEqual([free]);
    expect(again(5000, left(7000, 10_000, discDropped('red', 1, 1)), paired(), 'ola')).toEqual([free]);
  });
});
