import { describe, expect, it } from '@jest/globals';
import { principalOf } from '#principal';
import {
  after,
  at,
  discDropped,
  drop,
  fold,
  gameCreated,
  given,
  left,
  playerJoined,
} from '../../../../test/support/given.js';
import { decideAgain } from './decide-again.js';
import { termsOf } from './game.js';
import { lobbyIdOf } from './lobby.js';
import { GameOver } from './refusals.js';
import { describeEvent } from './sentences.js';

const EACH_MOVE = { initialSeconds: 10, incrementSeconds: 10, maxSeconds: 10 };
const CAPPED = { initialSeconds: 10, incrementSeconds: 5, maxSeconds: 12 };
const begun = (clock) => [gameCreated({ clock }), playerJoined('jan', 'green')];
const moved = (red) => left(red, 10_000, discDropped('red', 1, 1));

describe('a clock with a most', () => {
  it.each([
    [CAPPED, 1000, 12_000],
    [CAPPED, 4000, 11_000],
    [EACH_MOVE, 0, 10_000],
    [EACH_MOVE, 9999, 10_000],
  ])('%j leaves a move of %i ms with %i', (clock, spent, remaining) => {
    given(begun(clock)).when(drop('ola', 1), after(spent)).emits(moved(remaining));
  });

  it('still runs out', () => {
    expect(() => drop('ola', 1)(fold(begun(EACH_MOVE)), after(10_000))).toThrow(GameOver);
  });

  it('is among the terms of a rematch, and has a lobby of its own', () => {
    expect(termsOf(fold(begun(CAPPED))).clock).toEqual(CAPPED);
    expect(lobbyIdOf(termsOf(fold(begun(CAPPED))))).toBe('7x6x4-rated-10-5-12');
  });

  it.each([
    [EACH_MOVE, 'to win and 10 seconds a move.'],
    [CAPPED, 'to win and 10 seconds each plus 5 a move, up to 12 seconds.'],
  ])('%j is told', (clock, ending) => {
    expect(describeEvent(begun(clock)[0], fold(begun(clock)), new Map())).toContain(ending);
  });
});

describe('verify', () => {
  const again = (clock, time, event) => decideAgain(fold(begun(clock)), at(time, event), principalOf('ola'));

  it.each([0, 9999, 60_000])('takes a full clock after %i ms, which an outage may explain', (time) => {
    expect(again(EACH_MOVE, time, moved(10_000))).toEqual([moved(10_000)]);
  });

  it('takes a clock below the most, and none above it', () => {
    expect(again(CAPPED, 4000, moved(11_000))).toEqual([moved(11_000)]);
    expect(again(CAPPED, 1000, moved(14_000))).toEqual([moved(12_000)]);
  });
});
