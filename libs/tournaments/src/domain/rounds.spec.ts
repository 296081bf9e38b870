import { describe, expect, it } from '@jest/globals';
import { ADMIN, SYSTEM } from '#principal';
import {
  advance,
  AT,
  CUP,
  lastRound,
  open,
  outcomeOf,
  playOut,
  playRound,
  running,
  scored,
  set,
  then,
} from '../../../../test/support/tournament.js';
import { workOn } from './agenda.js';
import { enter, withdraw } from './entries.js';
import {
  cancel,
  endBreak,
  finish,
  latecomersSince,
  nextRound,
  roundInPlay,
  takeBackRound,
} from './rounds.js';
import { changeSettings } from './settings.js';
import { standingsOf } from './standings.js';
import { gameIdOf } from './tournament.js';

const KNOCKOUT = { format: 'knockout' };
const leaves = (playerId) => (cup) => withdraw(cup, ADMIN, playerId);
const enters = (playerId) => (cup) => enter(cup, ADMIN, [playerId]);
const changes = (settings) => (cup) => changeSettings(cup, settings);
const typesOf = (decide, cup) => outcomeOf((now) => decide(now).map(({ type }) => type), cup);

describe('taking a round back', () => {
  const second = (terms) => playRound(running(5, { rounds: 4, ...terms }));

  it('waits for the organiser, and pairs it again by the corrected table', () => {
    const cup = then(second(), set(4, [1, 0], true), takeBackRound, set(1, [0, 1]));
    const again = then(cup, (now) => advance(now, ADMIN));

    expect([cup.pairings.length, advance(cup), again.isHeld]).toEqual([1, [], false]);
    expect(lastRound(again)).toEqual(
      lastRound(then(running(5, { rounds: 4 }), set(1, [0, 1]), set(2, [1, 0]), advance)),
    );
    expect(again.pairings[1].map(({ id }) => id)).toEqual([7, 8, 9]);
  });

  it('makes the round before it the one in play', () => {
    expect([second(), then(second(), takeBackRound)].map(roundInPlay)).toEqual([2, 1]);
  });

  it('calls off its games', () => {
    const cup = then(second(), takeBackRound);

    expect(workOn(cup, new Set([gameIdOf(CUP, 4, 0)]))).toEqual({
      toStart: [],
      toCallOff: [gameIdOf(CUP, 4, 0)],
      leaving: [],
    });
  });

  it.each([
    [then(second(), set(4, [1, 0])), 'round-played'],
    [then(second({ gamesPerPairing: 1 }), scored(4, 0, [0.5, 0.5])), 'round-played'],
    [open(2), 'tournament-not-started'],
    [playOut(running(2)), 'tournament-over'],
    [then(running(2), takeBackRound), []],
  ])('is decided (%#)', (cup, outcome) => {
    expect(outcomeOf(takeBackRound, cup)).toEqual(outcome);
  });
});

describe('finishing early', () => {
  const afterTwo = (terms) => playRound(playRound(running(7, { rounds: 5, ...terms })));

  it('drops a round that nobody has played, with its bye', () => {
    const cup = then(afterTwo(), finish);

    expect(cup).toMatchObject({ status: 'finished', endedEarly: 'organiser', isHeld: false });
    expect(standingsOf(cup)).toEqual(standingsOf(playOut(running(7, { rounds: 2 }))));
  });

  it('and so does a cancellation with the bye, but not in edition 1', () => {
    const byes = (cup) => then(cup, cancel).pairings[2].filter(({ second }) => !second).length;

    expect([
      byes(afterTwo()),
      byes(afterTwo({ rulesEdition: 1 })),
      byes(then(afterTwo(), set(9, [1, 0]))),
    ]).toEqual([0, 1, 1]);
  });

  it.each([
    [then(afterTwo(), set(9, [1, 0])), 'round-not-finished'],
    [running(4), 'round-not-finished'],
    [playRound(running(4, KNOCKOUT)), 'knockout-needs-final'],
    [then(running(2), set(1, [1, 0])), [{ type: 'TournamentFinished', data: {} }]],
    [playOut(running(2)), []],
    [then(running(2), cancel), 'tournament-over'],
  ])('is decided (%#)', (cup, outcome) => {
    expect(outcomeOf(finish, cup)).toEqual(outcome);
  });

  it('by itself says why', () => {
    const left = then(running(3, { rounds: 3 }), set(1, [1, 0]), leaves('p1'), leaves('p2'), advance);

    expect(
      [playOut(running(2, { rounds: 2 })), left, playOut(running(2))].map((cup) => cup.endedEarly),
    ).toEqual(['no-pairing', 'too-few-players', null]);
  });
});

describe('a late entry', () => {
  it('in the last round is refused, until a round is added', () => {
    expect([
      typesOf(enters('ola'), running(2)),
      typesOf(enters('ola'), then(running(2), changes({ rounds: 2 }))),
    ]).toEqual(['tournament-started', ['PlayerEntered']]);
  });

  it('does not make a round be paired again, unless that is their last chance', () => {
    const seen = (rounds) => then(running(4, { rounds }), set(1, [1, 0]), set(2, [1, 0]));
    const [{ data }] = advance(seen(3));
    const late = (rounds) => then(seen(rounds), enters('ola'));

    expect([3, 2].map((rounds) => latecomersSince(seen(rounds), late(rounds), data.pairings))).toEqual([
      1, 0,
    ]);
    expect(nextRound(late(3), SYSTEM, data.pairings, 1)).toEqual([
      { type: 'RoundPaired', data: { ...data, latecomers: 1 } },
    ]);
  });
});

describe('a break', () => {
  const after = (seconds) => (cup) => endBreak(cup, Date.parse(AT) + 1000 * seconds);
  const due = (cup) => workOn(cup, new Set()).toStart.length;

  it('holds back an online round’s games until its time is up', () => {
    const cup = running(4, { breakSeconds: 15 });

    expect([cup, then(cup, after(14.999)), then(cup, after(15), after(15))].map(due)).toEqual([0, 0, 2]);
    expect(running(4, { breakSeconds: 15, venue: 'board' }).breakEndsAt).toBeNull();
  });

  it('can be cut short, and not drawn out', () => {
    const endOf = (breakSeconds) =>
      then(running(4, { breakSeconds: 15 }), changes({ breakSeconds })).breakEndsAt;

    expect([endOf(0), endOf(60)]).toEqual([AT, '2026-05-04T18:00:15.000Z']);
  });
});
