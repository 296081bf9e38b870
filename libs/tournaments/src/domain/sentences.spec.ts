import { expect, it } from '@jest/globals';
import { playOut, running, scored, set, setGames, then } from '../../../../test/support/tournament.js';
import { takeBackRound } from './rounds.js';
import { describeEvent, playersIn } from './sentences.js';

// Pairing 1 is p1 against p2, and pairing 2 is the bye of p3. Both are taken back, and can still be told.
const CUP = then(running(3), takeBackRound);
const told = (type, data, cup = CUP) => describeEvent({ type, data }, cup, 'Cup', (id) => id.toUpperCase());

it.each([
  ['TournamentCreated', {}, 'Cup is open.'],
  [
    'SettingsChanged',
    { rounds: null, clock: { initialSeconds: 60, incrementSeconds: 2 }, advance: 'manual' },
    'The settings of Cup are changed: advance manual, clock 60 s + 2 s, rounds none.',
  ],
  ['TournamentRenamed', {}, 'Cup was renamed.'],
  ['PlayerEntered', { playerId: 'p1' }, 'P1 has entered Cup.'],
  ['PlayerWithdrawn', { playerId: 'p1', reason: 'asked' }, 'P1 is withdrawn from Cup.'],
  [
    'PlayerWithdrawn',
    { playerId: 'p1', reason: 'forfeits' },
    'P1 is withdrawn from Cup, after two forfeits.',
  ],
  [
    'PlayerWithdrawn',
    { playerId: 'p1', reason: 'departed' },
    'P1 is withdrawn from Cup, since their account could not play.',
  ],
  ['TournamentStarted', { seeds: ['p1', 'p2'] }, 'Cup has started, with 2 players.'],
  ['RoundPaired', { round: 2 }, 'Round 2 of Cup is paired.'],
  ['BreakEnded', {}, 'The break in Cup is over.'],
  ['RoundTakenBack', { round: 2 }, 'Round 2 of Cup is taken back.'],
  ['PairingsUndone', { pairings: [1, 2] }, 'Undone in Cup: P1 against P2; the bye of P3.'],
  ['PairingsUndone', { pairings: [] }, 'Cup goes on.'],
  ['GameScored', { pairing: 1, halves: [1, 1] }, 'P1 0.5, P2 0.5, in round 1 of Cup.'],
  ['GameScored', { pairing: 1, halves: [0, 2], forfeit: true }, 'P1 0, P2 1 by forfeit, in round 1 of Cup.'],
  ['GameScored', { pairing: 1, halves: null }, 'A game of P1 and P2 does not count, in round 1 of Cup.'],
  [
    'PairingForfeited',
    { pairing: 1, games: 2, halves: [0, 2] },
    'P1 0, P2 2 by forfeit, after a withdrawal, in round 1 of Cup.',
  ],
  ['TournamentFinished', {}, 'Cup is finished.'],
  ['TournamentFinished', { reason: 'organiser' }, 'Cup is finished. The organiser ended it early.'],
  ['TournamentCancelled', {}, 'Cup is cancelled.'],
])('%s %j is told as: %s', (type, data, sentence) => {
  expect(told(type, data)).toBe(sentence);
});

const TWO = running(3, { gamesPerPairing: 2 });
const noted = (winners) => setGames(1, winners, { isNoted: true });

it.each([
  [[set(1, [2, 0])], 'Result set: P1 2, P2 0, in round 1 of Cup.'],
  [[set(1, [0, 0], true)], 'Result set: P1 0, P2 0 by forfeit, in round 1 of Cup.'],
  [[setGames(1, '1')], 'Result set: P1 1, P2 0 so far, in round 1 of Cup.'],
  [[setGames(1, '1'), setGames(1, '1=')], 'Result set: P1 1.5, P2 0.5 (1–0, 0.5–0.5), in round 1 of Cup.'],
  [
    [setGames(1, '12'), setGames(1, '==')],
    'Result corrected: P1 1, P2 1 (0.5–0.5, 0.5–0.5), in round 1 of Cup. It was 1–1 (1–0, 0–1).',
  ],
  [
    [set(1, [2, 0], true), set(1, [2, 0])],
    'Result corrected: P1 2, P2 0, in round 1 of Cup. It was 2–0 by forfeit.',
  ],
  [
    [scored(1, 0, [0, 1]), setGames(1, '1')],
    'Result corrected: P1 1, P2 0 so far, in round 1 of Cup. It was 0–1.',
  ],
  [[set(2, [0.5, 0])], 'Result corrected: P3 gets 0.5 for a bye, in round 1 of Cup. It was 2.'],
  [
    [set(1, [2, 0]), setGames(1, '')],
    'The result that was set for P1 and P2 is taken away, in round 1 of Cup. It was 2–0.',
  ],
  [[setGames(1, '11'), noted('11')], 'Result confirmed: P1 2, P2 0 (1–0, 1–0), in round 1 of Cup.'],
  [[noted('')], 'No result is set for P1 and P2, in round 1 of Cup.'],
])('a result that is set is told against the one before, whatever came after (%#): %s', (steps, sentence) => {
  const before = then(TWO, ...steps.slice(0, -1));
  const [event] = steps.at(-1)(before);
  const cup = then(before, steps.at(-1), setGames(1, '22'), set(2, [1, 0]));

  expect(describeEvent({ ...event, version: before.version + 1 }, cup, 'Cup', (id) => id.toUpperCase())).toBe(
    sentence,
  );
});

it('says why a tournament ended early by itself', () => {
  expect(told('TournamentFinished', {}, playOut(running(2, { rounds: 2 })))).toBe(
    'Cup is finished. It ended early, since another round would have repeated a meeting or a bye.',
  );
});

it.each([
  ['PlayerEntered', { playerId: 'p1' }, ['p1']],
  ['ResultSet', { pairing: 1 }, ['p1', 'p2']],
  ['PairingsUndone', { pairings: [1, 2] }, ['p1', 'p2', 'p3', null]],
  ['RoundPaired', { round: 1, pairings: [] }, []],
])('%s %j names %j', (type, data, playerIds) => {
  expect(playersIn({ type, data }, CUP)).toEqual(playerIds);
});

it('tells the most of a clock', () => {
  const data = { clock: { initialSeconds: 60, incrementSeconds: 2, maxSeconds: 90 } };
  expect(describeEvent({ type: 'SettingsChanged', data }, undefined, 'Cup', String)).toContain(
    '60 s + 2 s up to 90 s.',
  );
});
