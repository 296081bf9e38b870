import { describe, expect, it } from '@jest/globals';
import { isBalanced } from '#contest';
import { ADMIN, SYSTEM } from '#principal';
import { Board, CLASSIC, playMoves } from '#rules';
import {
  advance,
  AT,
  CUP,
  open,
  playOut,
  playRound,
  running,
  scored,
  set,
  then,
} from '../../../../test/support/tournament.js';
import { decideAgain } from './decide-again.js';
import { openingOf } from './openings.js';
import { pairNextRound } from './pairing/next-round.js';
import { dueGameOf } from './results.js';
import { nextRound, start, takeBackRound } from './rounds.js';
import { changeSettings } from './settings.js';

const BALANCED = { openings: 'balanced', gamesPerPairing: 4 };
const mirrored = (opening) => opening.map((column) => 8 - column);
const gridOf = (opening) => String([...playMoves(Board.empty(CLASSIC), opening)].at(-1).board.grid);
const positionOf = (opening) => String([gridOf(opening), gridOf(mirrored(opening))].sort());
const ofRound = (cup, round) => [0, 2].map((game) => openingOf(cup, cup.pairings[round - 1][0].id, game));

it.each([
  [{ columns: 8 }, 'on 7 columns by 6 rows'],
  [{ venue: 'board' }, 'online'],
  [{ gamesPerPairing: 1 }, 'with an even gamesPerPairing'],
])('balanced openings are refused with %j, whichever is set last', (terms, condition) => {
  const complaint = `openings can be balanced only ${condition}`;

  expect(() => open(0, { ...BALANCED, ...terms })).toThrow(complaint);
  expect(() => changeSettings(open(0, BALANCED), terms)).toThrow(complaint);
  expect(() => changeSettings(open(0, { gamesPerPairing: 2, ...terms }), { openings: 'balanced' })).toThrow(
    complaint,
  );
});

it('each two games have one, with the sides exchanged, and so have a knockout’s tie-breaks', () => {
  let cup = running(2, { ...BALANCED, format: 'knockout' });
  const games = [];
  for (let due; (due = dueGameOf(cup, cup.pairings[0][0]));)
    cup = then(cup, scored(1, games.push(due) - 1, [0.5, 0.5]));
  const openings = games.map(({ opening }) => opening);

  expect(games.map(({ first }) => first).join('')).toBe('p1p2p1p2p1p2p1');
  expect(openings.map((opening) => openings.indexOf(opening))).toEqual([0, 0, 2, 2, 4, 4, 6]);
  expect(openings.every(isBalanced)).toBe(true);
});

it('all pairings of a round have the same, which go by the seed of that moment', () => {
  const started = then(open(4, BALANCED), (cup) => start(cup, new Map()));
  const [one, other] = ['one', 'other'].map((seed) =>
    then(started, (cup) => nextRound(cup, SYSTEM, pairNextRound(cup), 0, { seed })),
  );

  expect(openingOf(one, 2, 3)).toEqual(openingOf(one, 1, 3));
  expect(ofRound(one, 1)).not.toEqual(ofRound(other, 1));
});

it('none comes again until all 479 have, and none a third time', () => {
  const cup = playOut(running(50, { ...BALANCED, format: 'round-robin', gamesPerPairing: 20 }), () => [
    20, 0,
  ]);
  const positions = cup.draws.flatMap(({ openings }) => openings).map(positionOf);

  expect(new Set(positions.slice(0, 479)).size).toBe(479);
  expect(new Set(positions.slice(479)).size).toBe(11);
});

it('a round that is paired again has new ones, since its players have seen the old', () => {
  const cup = running(4, BALANCED);
  const again = then(cup, takeBackRound, (held) => advance(held, ADMIN));

  expect(new Set([...ofRound(cup, 1), ...ofRound(again, 1)].map(positionOf)).size).toBe(4);
});

it('a pairing that a correction adds to a knockout’s round has that round’s', () => {
  const cup = playRound(running(8, { ...BALANCED, format: 'knockout' }), () => [4, 0]);
  const corrected = then(cup, set(1, [0, 4]), advance);

  expect(corrected.pairings[1][0].id).toBe(7);
  expect(ofRound(corrected, 2)).toEqual(ofRound(cup, 2));
});

describe('verify', () => {
  const cup = then(running(2, { ...BALANCED, rounds: 2 }), set(1, [4, 0]));
  const pairings = [{ first: 'p2', second: 'p1' }];
  const [paired] = nextRound(cup, SYSTEM, pairings, 0, { seed: 'secret' });
  const [fresh] = paired.data.openings;
  const again = (event) => decideAgain(CUP, cup, { ...event, at: AT }, SYSTEM, pairings);

  it('takes a round’s openings without knowing its seed', () => {
    expect(again(paired)).toEqual([paired]);
  });

  it.each([
    ['one that the first player wins', [fresh, [4, 1, 4]]],
    ['the mirror image of an earlier one', [fresh, mirrored(ofRound(cup, 1)[0])]],
    ['one twice', [fresh, fresh]],
    ['too few', [fresh]],
    ['none', undefined],
  ])('does not take %s', (_, openings) => {
    const forged = { ...paired, data: { ...paired.data, openings } };
    expect(again(forged)).not.toEqual([forged]);
  });
});

it('a round keeps its openings when the next is paired', () => {
  const cup = running(4, BALANCED);
  const later = playRound(cup, () => [4, 0]);

  expect(later.pairings).toHaveLength(2);
  expect(ofRound(later, 1)).toEqual(ofRound(cup, 1));
});
