import { describe, expect, it } from '@jest/globals';
import { ADMIN } from '#principal';
import {
  CUP,
  outcomeOf,
  playOut,
  playRound,
  running,
  scored,
  set,
  setGames,
  then,
} from '../../../../test/support/tournament.js';
import { gamesToKnow, workOn } from './agenda.js';
import { withdraw } from './entries.js';
import { forfeitPairing } from './forfeits.js';
import { recordChanges, recordsAtStake } from './recorded-games.js';
import { isFinished, scoreOf, winnerOf } from './results.js';
import { setResult } from './set-result.js';
import { standingsOf } from './standings.js';
import { findPairing, gameIdOf } from './tournament.js';

const KNOCKOUT = { format: 'knockout' };
const stateOf = (cup, id = 1) => [scoreOf(findPairing(cup, id)), isFinished(cup.terms, findPairing(cup, id))];

describe('results game by game', () => {
  const TWO = { gamesPerPairing: 2, venue: 'board' };

  it.each([
    [TWO, setGames(1, '=='), [[1, 1], true]],
    [TWO, setGames(1, '1'), [[1, 0], false]],
    [TWO, set(1, [1, 0]), [[1, 0], false]],
    [{ ...TWO, rulesEdition: 1 }, set(1, [1, 0]), [[1, 0], true]],
    [KNOCKOUT, setGames(1, '='), [[0.5, 0.5], false]],
    [KNOCKOUT, setGames(1, '==2'), [[1, 2], true]],
    [KNOCKOUT, setGames(1, '===='), [[2, 2], true]],
  ])('in %j (%#)', (terms, decide, state) => {
    expect(stateOf(then(running(2, terms), decide))).toEqual(state);
  });

  it('that are level have a winner only in a knockout', () => {
    const winners = [
      then(running(2, TWO), setGames(1, '12')),
      then(running(2, KNOCKOUT), setGames(1, '====')),
    ].map((cup) => winnerOf(cup, findPairing(cup, 1)));

    expect(winners).toEqual([null, 'p1']);
  });

  it('count two draws as two draws', () => {
    expect(standingsOf(then(running(2, TWO), setGames(1, '==')))).toMatchObject(
      Array(2).fill({ wins: 0, draws: 2 }),
    );
  });

  it.each([
    ['too many', running(2, TWO), setGames(1, '111'), 'invalid-request'],
    ['after a tie-break is won', running(2, KNOCKOUT), setGames(1, '=11'), 'invalid-request'],
    ['for a bye', running(3), setGames(2, '1'), 'invalid-request'],
    [
      'too few for a round that is over',
      playRound(running(4, TWO), () => [2, 0]),
      setGames(1, '1'),
      'invalid-request',
    ],
    [
      'too few once it is finished',
      playOut(running(2, TWO), () => [2, 0]),
      setGames(1, ''),
      'invalid-request',
    ],
    ['again', then(running(2, TWO), setGames(1, '1=')), setGames(1, '1='), []],
    ['none, when none are set', running(2, TWO), setGames(1, ''), []],
  ])('%s', (_, cup, decide, outcome) => {
    expect(outcomeOf(decide, cup)).toEqual(outcome);
  });

  it.each(['', '1'])('that are sent again with a note are an event that changes nothing (%j)', (winners) => {
    const cup = then(
      running(2, TWO),
      setGames(1, winners),
      (state) => withdraw(state, ADMIN, 'p1'),
      (state) => forfeitPairing(state, 1),
    );
    const again = then(cup, setGames(1, winners, { isNoted: true }));

    expect(again).toEqual({ ...cup, version: cup.version + 1 });
  });

  it('can be taken away from the wrong board', () => {
    expect(stateOf(then(running(4, TWO), set(1, [2, 0]), setGames(1, '')))).toEqual([null, false]);
  });

  it('online take the place of the first games, and the rest are played', () => {
    const cup = then(running(2, { gamesPerPairing: 2 }), setGames(1, '2'));
    const [first, second] = [gameIdOf(CUP, 1, 0), gameIdOf(CUP, 1, 1)];

    expect(gamesToKnow(cup)).toEqual([first, second]);
    expect(workOn(cup, new Set([first]))).toEqual({
      toStart: [{ gameId: second, first: 'p2', second: 'p1' }],
      toCallOff: [first],
      leaving: [],
    });
    expect(stateOf(then(cup, scored(1, 1, [0.5, 0.5]), scored(1, 0, null)))).toEqual([[0.5, 1.5], true]);
  });
});

describe('a result that is changed while games are played online', () => {
  const TWO = { gamesPerPairing: 2 };
  const [GAME_1, GAME_2] = [gameIdOf(CUP, 1, 0), gameIdOf(CUP, 1, 1)];
  const agendaOf = (cup, ...started) =>
    workOn(cup, new Set(gamesToKnow(cup).filter((id) => started.includes(id))));

  it.each([
    ['to a total', then(running(2, TWO), setGames(1, '1'), set(1, [2, 0]))],
    ['to none', then(running(2, KNOCKOUT), scored(1, 0, [1, 0]), setGames(1, '='), setGames(1, ''))],
  ])('%s calls off the game that it had led to', (_, cup) => {
    expect(agendaOf(cup, GAME_2).toCallOff).toEqual([GAME_2]);
  });

  it('calls off a game that a slow node starts, even in a round that is over', () => {
    expect(agendaOf(playRound(running(4)), GAME_1).toCallOff).toEqual([GAME_1]);
  });

  it.each([[[0, 1]], [null]])('counts no tie-break that is no longer needed (%j)', (score) => {
    const cup = then(running(2, KNOCKOUT), scored(1, 0, [1, 0]), setGames(1, '='), setGames(1, ''));

    expect(stateOf(then(cup, scored(1, 1, score)))).toEqual([[1, 0], true]);
  });

  it('has a game played that it had passed over', () => {
    const cup = then(running(2, TWO), setGames(1, '1'), scored(1, 1, [0, 1]), setGames(1, ''));

    expect(agendaOf(cup, GAME_2).toStart).toMatchObject([{ gameId: GAME_1 }]);
    expect(stateOf(then(cup, scored(1, 0, [0, 1])))).toEqual([[0, 2], true]);
  });
});

it('changes one game of several that were set', () => {
  const cup = then(running(2, { gamesPerPairing: 2, venue: 'board' }), setGames(1, '11'), setGames(1, '12'));

  expect(stateOf(cup)).toEqual([[1, 1], true]);
});

describe('with countResults', () => {
  const COUNTED = { venue: 'board', countResults: true };
  const changesBy = (decide, cup, id = 1) => recordChanges(cup, then(cup, decide), id);
  const withMoves = (moves) => (cup) =>
    setResult(cup, 1, { games: [{ score: [1, 0], forfeit: false, moves }] }, () => `with ${moves}`);

  it('each game is recorded from the side of who began it', () => {
    expect(changesBy(setGames(1, '11'), running(2, { ...COUNTED, gamesPerPairing: 2 }))).toEqual({
      records: [
        { gameId: 'v5g0', first: 'p1', second: 'p2', winner: 'first', moves: [] },
        { gameId: 'v5g1', first: 'p2', second: 'p1', winner: 'second', moves: [] },
      ],
      voided: [],
    });
  });

  it('a game that changes is corrected, and one that goes is voided', () => {
    const cup = then(running(2, { ...COUNTED, ...KNOCKOUT }), setGames(1, '==1'));

    expect(changesBy(setGames(1, '=2'), cup)).toMatchObject({
      records: [{ gameId: 'v6g1', corrects: 'v5g1' }],
      voided: ['v5g2'],
    });
    expect(changesBy(set(1, [0, 1], true), cup)).toEqual({ records: [], voided: ['v5g0', 'v5g1', 'v5g2'] });
  });

  it('moves are kept until others are given', () => {
    const cup = then(running(2, COUNTED), withMoves([4, 4]));

    expect([set(1, [1, 0])(cup), changesBy(withMoves([]), cup).records]).toMatchObject([
      [],
      [{ corrects: 'with 4,4', moves: [] }],
    ]);
  });

  it('the results that a correction undoes are voided', () => {
    const over = playOut(running(4, { ...COUNTED, ...KNOCKOUT }));
    const [own, final] = recordsAtStake(over, 1);

    expect(changesBy(setGames(1, '2', { cascade: true }), over)).toMatchObject({
      records: [{ corrects: own }],
      voided: [final],
    });
    expect(recordsAtStake(over, 9)).toEqual([]);
  });

  it.each([
    ['a bye', running(3, COUNTED), set(2, [0.5, 0]), 2],
    ['a total', running(2, { ...COUNTED, gamesPerPairing: 2 }), set(1, [1, 1]), 1],
    ['a result online', running(2, { countResults: true }), set(1, [1, 0]), 1],
    ['nothing', then(running(2, { venue: 'board' }), set(1, [1, 0])), setGames(1, ''), 1],
  ])('%s is not recorded', (_, cup, decide, id) => {
    expect(changesBy(decide, cup, id)).toEqual({ records: [], voided: [] });
  });
});
