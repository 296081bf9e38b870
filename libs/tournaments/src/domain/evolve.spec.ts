import { expect, it } from '@jest/globals';
import { CUP, TERMS } from '../../../../test/support/tournament.js';
import { evolve } from './evolve.js';

const fold = (events) =>
  events.reduce(
    (state, [type, data], index) => evolve(state, { type, data, version: index + 1, at: `day ${index + 1}` }),
    undefined,
  );
const CREATED = ['TournamentCreated', { tournamentId: CUP, ...TERMS }];

it('folds a new tournament', () => {
  expect(fold([CREATED])).toEqual({
    id: CUP,
    version: 1,
    terms: TERMS,
    rulesEdition: 2,
    status: 'open',
    entries: [],
    rounds: null,
    pairings: [],
    undone: [],
    breakEndsAt: null,
    isHeld: false,
    endedEarly: null,
    createdAt: 'day 1',
    changedAt: 'day 1',
  });
});

it('folds a whole one, with a bye, a walkover and a result that was set', () => {
  expect(
    fold([
      CREATED,
      ...['ola', 'jan', 'eva'].map((playerId) => ['PlayerEntered', { playerId }]),
      ['TournamentStarted', { seeds: ['eva', 'ola', 'jan'], rounds: 2, edition: 1 }],
      [
        'RoundPaired',
        {
          round: 1,
          pairings: [
            { first: 'eva', second: 'ola' },
            { first: 'jan', second: null, halves: [2, 0] },
          ],
        },
      ],
      ['GameScored', { pairing: 1, game: 0, gameVersion: 9, halves: [1, 1], forfeit: false }],
      ['PlayerWithdrawn', { playerId: 'eva', reason: 'asked' }],
      ['RoundPaired', { round: 2, pairings: [{ first: 'jan', second: 'eva', halves: [2, 0] }] }],
      ['ResultSet', { pairing: 1, halves: [0, 2], forfeit: true }],
      ['TournamentFinished', {}],
    ]),
  ).toEqual({
    id: CUP,
    version: 11,
    terms: TERMS,
    rulesEdition: 1,
    status: 'finished',
    undone: [],
    breakEndsAt: null,
    isHeld: false,
    endedEarly: null,
    entries: [
      { playerId: 'eva', withdrawn: true },
      { playerId: 'ola', withdrawn: false, enteredAt: 'day 2' },
      { playerId: 'jan', withdrawn: false, enteredAt: 'day 3' },
    ],
    rounds: 2,
    pairings: [
      [
        {
          id: 1,
          round: 1,
          board: 1,
          first: 'eva',
          second: 'ola',
          games: [{ gameVersion: 9, score: [0.5, 0.5], forfeit: false }],
          result: { score: [0, 1], forfeit: true },
          replaced: { 10: [{ score: [0.5, 0.5], forfeit: false }] },
        },
        {
          id: 2,
          round: 1,
          board: 2,
          first: 'jan',
          second: null,
          games: [],
          result: { score: [1, 0], forfeit: false },
        },
      ],
      [
        {
          id: 3,
          round: 2,
          board: 1,
          first: 'jan',
          second: 'eva',
          games: [],
          result: { score: [1, 0], forfeit: true },
        },
      ],
    ],
    createdAt: 'day 1',
    changedAt: 'day 11',
  });
});

it('folds a new name as a version, since the name is kept beside the log', () => {
  expect(fold([CREATED, ['TournamentRenamed', {}]])).toEqual({
    ...fold([CREATED]),
    version: 2,
    changedAt: 'day 2',
  });
});

it('cannot fold an event from the future', () => {
  expect(() => fold([CREATED, ['Postponed', {}]])).toThrow('A tournament cannot fold Postponed.');
});
