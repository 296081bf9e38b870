import { expect, it } from '@jest/globals';
import { CUP, running, scored, setGames, then } from '../../../../test/support/tournament.js';
import { gamesToKnow, workOn } from './agenda.js';
import { gameIdOf } from './tournament.js';

const gameOf = (pairing, place = 0) => gameIdOf(CUP, pairing, place);

it('asks after each game that has no score, but none of a bye or at a real board', () => {
  const cup = running(3, { gamesPerPairing: 2 });

  expect(gamesToKnow(cup)).toEqual([gameOf(1), gameOf(1, 1)]);
  expect(gamesToKnow(then(cup, scored(1, 0, [1, 0])))).toEqual([gameOf(1, 1)]);
  expect(gamesToKnow(running(2, { venue: 'board' }))).toEqual([]);
});

it('keeps to the pairings that it is asked about', () => {
  const [cup, only] = [running(4), ({ id }) => id === 2];

  expect(gamesToKnow(cup, only)).toEqual([gameOf(2)]);
  expect(workOn(cup, new Set(), only).toStart).toMatchObject([{ gameId: gameOf(2) }]);
});

it('starts no pairing during a break, but goes on with one that has begun', () => {
  const cup = then(running(4, { gamesPerPairing: 2 }), setGames(2, '1'));

  expect(workOn({ ...cup, breakEndsAt: '2026-05-04T18:05:00.000Z' }, new Set()).toStart).toMatchObject([
    { gameId: gameOf(2, 1) },
  ]);
});

it('lets a tie-break go on while the game before it is voided', () => {
  const cup = then(
    running(2, { format: 'knockout' }),
    scored(1, 0, [0.5, 0.5]),
    scored(1, 0, null, { gameVersion: 10 }),
  );

  expect(workOn(cup, new Set([gameOf(1, 1)]))).toEqual({ toStart: [], toCallOff: [], leaving: [] });
});
