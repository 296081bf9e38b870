import { describe, expect, it } from '@jest/globals';
import { COMPUTER_ID } from '#contract';
import {
  actor,
  cancelled,
  CLOCK,
  discDropped,
  drop,
  finished,
  fold,
  gameCancelled,
  gameCreated,
  gameWon,
  given,
  playerJoined,
  playing,
  rematchCreated,
  rematchOffered,
} from '../../../../test/support/given.js';
import { GameNotFinished, NotAParticipant, RematchDeclined, VersionConflict } from './refusals.js';
import { acceptRematch, declinesUpTo, offerRematch } from './rematch.js';

const ask = (playerId, expectedVersion) => (game) =>
  offerRematch(game, actor(playerId, expectedVersion), 'rematch').flat();
const askAfter = (playerId, expectedVersion) => (rematch, now) =>
  acceptRematch(fold([...finished(), rematchOffered('red')]), actor(playerId, expectedVersion), rematch, now);

const STRANGER = 'You are not a player in this game. Only its players can do that.';
const NO_RESULT = 'This game has no result. Only a won or drawn game has one.';

describe('the first to ask for a rematch', () => {
  it.each([
    ['ola', 'red', 'jan'],
    ['jan', 'green', 'ola'],
  ])('is %s, who keeps %s and invites %s, and green moves first this time', (playerId, color, invited) => {
    given(finished())
      .when(ask(playerId))
      .emits(rematchCreated({ playerId, color, invited }), rematchOffered(color));
  });

  it('has one at once against the computer', () => {
    const terms = { computer: 'easy', rated: false };

    given([gameCreated(terms), playerJoined(COMPUTER_ID, 'green'), gameWon('red', [])])
      .when(ask('ola'))
      .emits(
        rematchCreated({ ...terms, invited: COMPUTER_ID }),
        playerJoined(COMPUTER_ID, 'green'),
        rematchOffered('red'),
      );
  });

  it('gets a rated game after one that ended too early to be', () => {
    given([...playing(), gameWon('red', [], { reason: 'resignation', rated: false })])
      .when(ask('ola'))
      .emits(rematchCreated({ rated: true }), rematchOffered('red'));
  });

  it('gets the same terms', () => {
    const terms = { columns: 9, rows: 3, connect: 5, rated: false, clock: CLOCK };

    given([gameCreated(terms), playerJoined('jan', 'green'), gameWon('red', [])])
      .when(ask('ola'))
      .emits(rematchCreated(terms), rematchOffered('red'));
  });

  it.each([
    [NotAParticipant, finished(), ask('eva'), STRANGER],
    [
      VersionConflict,
      finished(),
      ask('ola', 2),
      'The game is at version 3, not 2. Read it again before you act.',
    ],
    [GameNotFinished, playing(), ask('ola'), NO_RESULT],
    [GameNotFinished, cancelled(), ask('ola'), NO_RESULT],
  ])('can be refused with %p', (kind, history, command, sentence) => {
    given(history).when(command).isRefusedWith(kind, sentence);
  });
});

describe('the second', () => {
  const started = [rematchCreated(), playerJoined('jan', 'green')];

  it('starts it', () => given([rematchCreated()]).when(askAfter('jan')).emits(playerJoined('jan', 'green')));

  it('may be the one to move first', () =>
    given(started)
      .when(drop('jan', 4))
      .emits(discDropped('green', 4, 1)));

  it.each([
    ['is the first again', [rematchCreated()], 'ola'],
    ['has started it already', started, 'jan'],
    ['finds it withdrawn', [rematchCreated(), gameCancelled('withdrawn')], 'jan'],
  ])('changes nothing who %s', (_, history, playerId) => {
    given(history).when(askAfter(playerId)).emits();
  });

  it.each([
    [NotAParticipant, askAfter('eva'), STRANGER],
    [VersionConflict, askAfter('jan', 3), 'The game is at version 4, not 3. Read it again before you act.'],
  ])('can be refused with %p', (kind, command, sentence) => {
    given([rematchCreated()]).when(command).isRefusedWith(kind, sentence);
  });
});

describe('declined rematches', () => {
  const askAgain = (declines) => (game) => offerRematch(game, actor('ola'), 'rematch', declines).flat();

  it.each([
    [undefined, 0],
    [[rematchCreated(), gameCancelled('declined')], 1],
    [[rematchCreated({ declinedBefore: 2 }), gameCancelled('withdrawn')], 2],
    [[rematchCreated({ declinedBefore: 2 }), gameCancelled('declined')], 3],
    [[rematchCreated({ declinedBefore: 1 })], 1],
  ])('are counted from the last that was offered (%#)', (last, declines) => {
    expect(declinesUpTo(last && fold(last))).toBe(declines);
  });

  it('are carried into the next', () => {
    given(finished())
      .when(askAgain(2))
      .emits(rematchCreated({ declinedBefore: 2 }), rematchOffered('red'));
  });

  it('end at three', () => {
    given(finished())
      .when(askAgain(3))
      .isRefusedWith(
        RematchDeclined,
        'A rematch of this game has been declined three times. Create a new game.',
      );
  });
});
