import { describe, expect, it } from '@jest/globals';
import { ADMIN } from '#principal';
import {
  advance,
  AT,
  CUP,
  lastRound,
  open,
  outcomeOf,
  players,
  playRound,
  running,
  scored,
  set,
  setGames,
  then,
} from '../../../../test/support/tournament.js';
import { workOn } from './agenda.js';
import { enter, wasEnteredAt, withdraw } from './entries.js';
import { forfeitPairing } from './forfeits.js';
import { isFinished, scoreOf } from './results.js';
import { cancel, finish, takeBackRound } from './rounds.js';
import { activePlayers, findPairing, gameIdOf, seats } from './tournament.js';

const KNOCKOUT = { format: 'knockout' };
const leaves = (playerId) => (cup) => withdraw(cup, ADMIN, playerId);
const enters = (playerId) => (cup) => enter(cup, ADMIN, [playerId]);
const forfeits = (pairing) => (cup) => forfeitPairing(cup, pairing);
const typesOf = (decide, cup) => outcomeOf((now) => decide(now).map(({ type }) => type), cup);
const stateOf = (cup, id = 1) => [scoreOf(findPairing(cup, id)), isFinished(cup.terms, findPairing(cup, id))];

describe('a player who withdraws', () => {
  const [GAME_1, GAME_2] = [gameIdOf(CUP, 1, 0), gameIdOf(CUP, 1, 1)];
  const TWO = { gamesPerPairing: 2 };

  it('is taken into no further game, and their live one is to be ended', () => {
    const cup = then(running(2, TWO), leaves('p2'));
    const agenda = (leaving) => ({
      toStart: [],
      toCallOff: [],
      leaving: [{ pairing: 1, leavers: ['p2'], ...leaving }],
    });

    expect(workOn(cup, new Set([GAME_1]), seats('p2'))).toEqual(agenda({ gameId: GAME_1 }));
    expect(workOn(then(cup, scored(1, 0, [1, 0])), new Set())).toEqual(agenda());
    expect(workOn(then(cup, scored(1, 0, [1, 0]), forfeits(1)), new Set([GAME_2])).toCallOff).toEqual([
      GAME_2,
    ]);
  });

  it.each([
    [TWO, [leaves('p2')], [[2, 0], true]],
    [TWO, [scored(1, 0, [0, 1]), leaves('p2')], [[1, 1], true]],
    [TWO, [leaves('p2'), scored(1, 0, null)], [[2, 0], true]],
    [TWO, [leaves('p1'), leaves('p2')], [[0, 0], true]],
    [{ ...TWO, venue: 'board' }, [setGames(1, '='), leaves('p1')], [[0.5, 1.5], true]],
    [{ ...TWO, ...KNOCKOUT }, [scored(1, 0, [1, 0]), leaves('p1')], [[1, 2], true]],
    [{}, [scored(1, 0, [0, 1]), leaves('p2')], [[0, 1], true]],
    [{ rulesEdition: 1 }, [leaves('p2')], [null, false]],
    [{}, [leaves('p2'), cancel], [null, false]],
  ])('forfeits what is left of the pairing (%#)', (terms, decisions, state) => {
    expect(stateOf(then(running(2, terms), ...decisions, forfeits(1), forfeits(1), forfeits(7)))).toEqual(
      state,
    );
  });

  it('costs no other pairing anything', () => {
    expect(forfeitPairing(then(running(4), leaves('p1')), 2)).toEqual([]);
  });

  it('for two forfeits stays out in edition 1, though one is corrected', () => {
    const first = then(
      running(4, { format: 'round-robin', rulesEdition: 1 }),
      set(1, [1, 0], true),
      set(2, [1, 0]),
      advance,
    );
    const cup = then(first, set(3, [0, 1], true));

    expect(activePlayers(then(cup, set(3, [1, 0])))).toEqual(players(3));
  });

  it('gains nothing from a game that was started too late', () => {
    expect(scored(1, 0, [0, 1])(then(running(2), leaves('p2'), forfeits(1)))).toEqual([]);
  });

  it('for two forfeits is back in once one of them is corrected', () => {
    const cup = then(
      running(4, { format: 'round-robin' }),
      set(1, [1, 0], true),
      set(2, [1, 0]),
      advance,
      set(3, [0, 1], true),
    );

    expect([typesOf(set(1, [0, 1]), cup), typesOf(set(3, [0, 0], true), cup)]).toEqual([
      ['ResultSet', 'PlayerEntered'],
      ['ResultSet'],
    ]);
  });

  it.each([
    ['its round is taken back', [takeBackRound]],
    ['its round is dropped', [finish]],
    ['it is voided', [scored(3, 0, null, { gameVersion: 10 })]],
    ['it is corrected, whatever walkovers have followed', [set(4, [1, 0]), advance, set(1, [1, 0])]],
  ])('for two forfeits is back in once one is gone: %s', (_, decisions) => {
    const first = then(running(4, { format: 'round-robin' }), set(1, [1, 0], true), set(2, [1, 0]), advance);
    const cup = then(first, scored(3, 0, [0, 1], { forfeit: true }));

    expect([cup, then(cup, ...decisions)].map(activePlayers)).toEqual([players(3), players(4)]);
  });

  it('for two forfeits is back in once a knockout’s correction undoes them', () => {
    const away = (game) => scored(3, game, [1, 0], { forfeit: true });
    const semis = playRound(running(4, { ...TWO, ...KNOCKOUT }), () => [2, 0]);
    const cup = then(semis, away(0), away(1), advance, set(1, [0, 2]), advance);

    expect([lastRound(cup), stateOf(cup, 4)]).toEqual([['p2-p4'], [null, false]]);
  });

  it('also forfeits a tie-break that an unvoided game calls for', () => {
    const voided = then(running(2, { ...TWO, ...KNOCKOUT }), scored(1, 0, null), leaves('p1'), forfeits(1));

    expect(stateOf(then(voided, enters('p1'), scored(1, 0, [1, 0])))).toEqual([[1, 2], true]);
  });

  it('is taken out of a tie-break that goes on while the game before it is voided', () => {
    const cup = then(running(2, KNOCKOUT), scored(1, 0, [0.5, 0.5]), scored(1, 0, null), leaves('p1'));

    expect(workOn(cup, new Set([GAME_2])).toCallOff).toEqual([GAME_2]);
  });

  it('by suspension had entered before it', () => {
    const before = (time, cup = running(2)) => wasEnteredAt(cup, 'p1', time);

    expect([
      before(AT),
      before('2026-05-04T17:59:59.999Z'),
      before(AT, then(running(2), leaves('p1'))),
      before(AT, running(2, { rulesEdition: 1 })),
      wasEnteredAt(open(0), 'p1', AT),
    ]).toEqual([true, false, false, false, false]);
  });
});
