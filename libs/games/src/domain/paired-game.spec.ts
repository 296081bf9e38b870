import { describe, expect, it } from '@jest/globals';
import { principalOf } from '#principal';
import { CLASSIC } from '#rules';
import {
  abort,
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
  playing,
} from '../../../../test/support/given.js';
import { decideAgain } from './decide-again.js';
import { startPairedGame } from './paired-game.js';
import { GameOver, GameStarted } from './refusals.js';
import { describeEvent, describeGame } from './sentences.js';
import { timeOut } from './time-out.js';

const PAIRED = { tournamentId: 'cup', showUpSeconds: 5 };
const paired = (settings) => [
  gameCreated({ invited: 'jan', ...PAIRED, ...settings }),
  playerJoined('jan', 'green'),
];
const forfeitedTo = (winner, facts) =>
  gameWon(winner, [], { reason: 'timeout', rated: false, tournamentId: 'cup', ...facts });
const redHasMoved = [...paired(), at(4000, discDropped('red', 1, 1))];

it.each([undefined, CLOCK])('a tournament’s game begins with both players seated (clock: %j)', (clock) => {
  expect(
    startPairedGame({
      gameId: 'game',
      first: 'ola',
      second: 'jan',
      ...CLASSIC,
      rated: true,
      clock,
      ...PAIRED,
      rulesEdition: 1,
    }),
  ).toEqual(paired({ clock }));
});

it('it records the edition of its tournament’s rules, from the second on', () => {
  const game = { gameId: 'game', first: 'ola', second: 'jan', ...CLASSIC, rated: true, ...PAIRED };
  const events = paired({ tournamentEdition: 2 });

  expect(startPairedGame({ ...game, rulesEdition: 2 })).toEqual(events);
  expect(decideAgain(undefined, at(0, events[0]), principalOf('system'))).toEqual(events);
});

it('it cannot be aborted', () => {
  given(paired())
    .when(abort('ola'))
    .isRefusedWith(GameStarted, 'A game of a tournament cannot be aborted. You can resign.');
});

describe('a player who has not dropped a first disc', () => {
  it('forfeits an unrated game once the time to show up is over', () => {
    given(paired()).when(timeOut, after(4999)).emits();
    given(paired()).when(timeOut, after(5000)).emits(forfeitedTo('green'));
    expect(() => drop('ola', 1)(fold(paired()), after(5000))).toThrow(GameOver);
  });

  it('has that time from when their turn begins', () => {
    given(redHasMoved).when(timeOut, after(8999)).emits();
    given(redHasMoved)
      .when(timeOut, after(9000))
      .emits(forfeitedTo('red', { moveCount: 1, opening: 1 }));
  });

  it('forfeits sooner if their flag falls', () => {
    given(paired({ clock: CLOCK, showUpSeconds: 60 }))
      .when(timeOut, after(10_000))
      .emits(left(0, 10_000, forfeitedTo('green')));
  });

  it('gains no time by offering a draw', () => {
    const offered = [...paired({ clock: CLOCK }), at(3000, left(7000, 10_000, drawOffered('red')))];

    given(offered).when(timeOut, after(4999)).emits();
    given(offered)
      .when(timeOut, after(6000))
      .emits(left(5000, 10_000, forfeitedTo('green')));
  });

  it('loses no time to an outage', () => {
    given(paired())
      .when(timeOut, after(60_000, [1000, 57_000]))
      .emits();
  });

  it('is told apart from one who ran out of time', () => {
    expect(
      describeGame(
        fold([...paired(), forfeitedTo('green')]),
        new Map([
          ['ola', 'Ola'],
          ['jan', 'Jan'],
        ]),
      ),
    ).toMatch(/^Ola \(red\) did not drop a first disc in time, and forfeits\. Jan \(green\) wins\./);
  });
});

it('a player who has shown up keeps their whole clock, and has no other limit', () => {
  given(paired({ clock: CLOCK }))
    .when(drop('ola', 1), after(4000))
    .emits(left(8000, 10_000, discDropped('red', 1, 1)));
  given([...redHasMoved, at(5000, discDropped('green', 1, 2))])
    .when(timeOut, after(60_000))
    .emits();
});

it('its first event says whose game it is', () => {
  expect(
    describeEvent(
      paired()[0],
      fold(paired()),
      new Map([
        ['ola', 'Ola'],
        ['jan', 'Jan'],
      ]),
    ),
  ).toBe(
    'A tournament paired Ola (red) and Jan (green), for a game of 7 columns by 6 rows, with 4 in a line to win.',
  );
});

describe('verify', () => {
  const again = (history, event, actor) => decideAgain(fold(history), at(60_000, event), principalOf(actor));

  it('takes its start from the service alone', () => {
    expect(['system', 'ola', 'admin'].map((actor) => again([], paired()[0], actor))).toEqual([
      paired(),
      [],
      [],
    ]);
    expect(again(paired(), paired()[0], 'system')).toEqual([]);
  });

  it('lets the service call it off, and no other game', () => {
    expect(again(paired(), gameCancelled('annulled'), 'system')).toEqual([gameCancelled('annulled')]);
    expect(again(playing(), gameCancelled('annulled'), 'system')).toEqual([]);
    expect(again(paired(), forfeitedTo('red', { reason: 'adjudication' }), 'system')).toEqual([]);
  });

  it('accepts a late first disc, which an outage may explain, and a forfeit', () => {
    expect(again(paired(), discDropped('red', 1, 1), 'ola')).toEqual([discDropped('red', 1, 1)]);
    expect(again(paired(), forfeitedTo('green'), 'system')).toEqual([forfeitedTo('green')]);
  });
});
