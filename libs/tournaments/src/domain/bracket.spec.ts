import { describe, expect, it } from '@jest/globals';
import { ADMIN } from '#principal';
import {
  advance,
  higherSeedWins,
  lastRound,
  outcomeOf,
  playOut,
  playRound,
  running,
  scored,
  set,
  setGames,
  then,
} from '../../../../test/support/tournament.js';
import { canAdvance, roundInPlay } from './rounds.js';
import { standingsOf } from './standings.js';
import { findPairing } from './tournament.js';

const KNOCKOUT = { format: 'knockout' };
const typesOf = (decide, cup) => outcomeOf((now) => decide(now).map(({ type }) => type), cup);
const ranks = (cup) => standingsOf(cup).map(({ rank, playerId }) => `${rank} ${playerId}`);
const bracket = (cup) =>
  cup.pairings.map((round) =>
    round.map(({ board, first, second }) => `${board}:${first}-${second ?? 'bye'}`),
  );

describe('a knockout’s correction', () => {
  it('seats the real winner, under a new id, even if rounds are paired by hand', () => {
    const paired = then(
      running(4, { ...KNOCKOUT, advance: 'manual' }),
      set(1, [1, 0]),
      set(2, [1, 0]),
      (cup) => advance(cup, ADMIN),
    );
    const cup = then(paired, set(1, [0, 1]), advance);

    expect(cup.pairings[1]).toMatchObject([{ id: 4, first: 'p2', second: 'p4' }]);
    expect(outcomeOf(set(3, [1, 0]), cup)).toBe('not-found');
  });

  it('undoes played results only when asked, and only those on its way', () => {
    const over = playOut(running(16, KNOCKOUT), higherSeedWins);
    const correct = (cascade) => setGames(8, '2', { cascade });
    expect(() => correct(false)(over)).toThrow(
      expect.objectContaining({
        code: 'later-rounds-played',
        played: [12, 14, 15].map((id) => findPairing(over, id)),
      }),
    );

    const cup = then(over, correct(true), advance);

    expect([cup.status, roundInPlay(cup)]).toEqual(['running', 2]);
    expect(bracket(cup).slice(1)).toEqual([['1:p1-p8', '2:p4-p5', '3:p2-p7', '4:p3-p11'], ['1:p1-p4']]);
    expect(ranks(cup).slice(0, 5)).toEqual(['1 p1', '1 p2', '1 p3', '1 p11', '5 p4']);
    const again = then(cup, set(16, [0, 1]), advance, set(17, [0, 1]), advance, set(18, [0, 1]), advance);
    expect([again.status, ...ranks(again).slice(0, 2)]).toEqual(['finished', '1 p11', '2 p1']);
  });

  it('leaves the bracket alone if the same player goes on, or none has been seated', () => {
    const over = playOut(running(4, KNOCKOUT), higherSeedWins);

    expect([
      typesOf(setGames(1, '=1'), over),
      typesOf(set(3, [0, 1]), over),
      typesOf(set(1, [0, 1]), then(running(4, KNOCKOUT), set(1, [1, 0]))),
    ]).toEqual(Array(3).fill(['ResultSet']));
  });

  it('to a draw takes the seat back, and reopens a final', () => {
    const semi = then(playRound(running(4, KNOCKOUT)), setGames(1, '='));
    const final = then(playOut(running(2, KNOCKOUT)), setGames(1, '='));

    expect([bracket(semi)[1], canAdvance(semi, ADMIN), final.status]).toEqual([[], false, 'running']);
  });

  it('leaves the loser in, in edition 1', () => {
    const cup = playRound(running(4, { ...KNOCKOUT, rulesEdition: 1 }), higherSeedWins);

    expect([lastRound(then(cup, set(1, [0, 1]))), outcomeOf(setGames(1, '='), cup)]).toEqual([
      ['p1-p2'],
      'invalid-request',
    ]);
  });
});

describe('a double forfeit in a knockout', () => {
  const away = (pairing) => set(pairing, [0, 0], true);

  it('sends neither on, so the next opponent has a bye', () => {
    const cup = then(
      running(8, KNOCKOUT),
      away(1),
      away(2),
      away(3),
      set(4, [0, 1]),
      advance,
      advance,
      advance,
    );

    expect(bracket(cup).slice(1)).toEqual([['2:p6-bye'], ['1:p6-bye']]);
    expect([cup.status, ranks(cup)[0]]).toEqual(['finished', '1 p6']);
  });

  it('in the final leaves it with no winner, online too and in a tie-break', () => {
    const missed = (game) => scored(1, game, [0, 0], { forfeit: true });

    for (const decisions of [[away(1)], [missed(0)], [scored(1, 0, [0.5, 0.5]), missed(1)]])
      expect(ranks(then(running(2, KNOCKOUT), ...decisions, advance))).toEqual(['2 p1', '2 p2']);
    expect(ranks(then(running(2, { ...KNOCKOUT, rulesEdition: 1 }), away(1), advance))).toEqual([
      '1 p1',
      '2 p2',
    ]);
  });

  it('that was a mistake is corrected, though it had ended the tournament', () => {
    const over = then(running(4, KNOCKOUT), away(1), away(2), advance);
    const cup = then(over, set(2, [0, 1]), advance);

    expect([over.endedEarly, cup.endedEarly, lastRound(cup)]).toEqual(['too-few-players', null, ['p3-bye']]);
  });
});
