import { expect, it } from '@jest/globals';
import { ADMIN, asPlayer } from '#principal';
import {
  advance,
  CUP,
  open,
  playOut,
  playRound,
  running,
  set,
  setGames,
  TERMS,
  then,
} from '../../../../test/support/tournament.js';
import { enter } from './entries.js';
import { TournamentNotFound } from './refusals.js';
import { cancel, finish, start, takeBackRound } from './rounds.js';
import { changeSettings, create } from './settings.js';

function refusalOf(decide) {
  try {
    return decide();
  } catch ({ code, message, errors }) {
    return { code, message, errors };
  }
}

it.each([
  [
    'tournament-not-found',
    'There is no tournament with that id. GET /v1/tournaments lists them.',
    () => {
      throw new TournamentNotFound();
    },
  ],
  ['not-found', 'This tournament has no pairing with that id.', () => set(0, [1, 0])(running(2))],
  [
    'not-invited',
    'Only an organiser can enter you in this tournament.',
    () => enter(open(0, { entry: 'organiser' }), asPlayer('ola'), ['ola']),
  ],
  ['tournament-not-started', 'This tournament has not started.', () => advance(open(2), ADMIN)],
  [
    'tournament-started',
    'This tournament has started. Only a Swiss takes late entries.',
    () => enter(running(2, { format: 'round-robin' }), ADMIN, ['ola']),
  ],
  [
    'tournament-started',
    'This tournament has started. It cannot start again.',
    () => start(running(2), new Map()),
  ],
  [
    'tournament-over',
    'This tournament is finished or cancelled.',
    () => start(then(open(2), cancel), new Map()),
  ],
  [
    'tournament-full',
    'This tournament can have at most 1,000 players.',
    () => enter(open(1000), ADMIN, ['ola']),
  ],
  ['too-few-players', 'A tournament needs at least two players.', () => start(open(1), new Map())],
  [
    'round-not-finished',
    'A pairing of this round has no result yet. Wait for it, or set one.',
    () => advance(running(2), ADMIN),
  ],
  [
    'round-not-finished',
    'No round has been played. To call the tournament off, cancel it.',
    () => finish(running(2)),
  ],
  [
    'round-played',
    'The last round has a played result, so it cannot be taken back.',
    () => then(running(4), set(1, [1, 0]), takeBackRound),
  ],
  [
    'later-rounds-played',
    'This changes who goes on, and would undo results of later rounds.',
    () => set(1, [0, 1])(playOut(running(4, { format: 'knockout' }))),
  ],
  [
    'knockout-needs-final',
    'A knockout ends with its final. Set the results that are missing, or cancel it.',
    () => finish(running(2, { format: 'knockout' })),
  ],
  [
    'tournament-started',
    'This tournament has started. Its venue can no longer be changed.',
    () => changeSettings(running(2), { venue: 'board' }),
  ],
  [
    'tournament-started',
    'This tournament has started. Its last round is paired. To let a player in, take that back, or add a round.',
    () => enter(running(2), ADMIN, ['ola']),
  ],
])('%s says: %s', (code, message, decide) => {
  expect(refusalOf(decide)).toEqual({ code, message });
});

it.each([
  [
    'rounds is only for a Swiss. In another format it follows from the entries.',
    () => create(CUP, { ...TERMS, format: 'knockout', rounds: 3 }),
  ],
  [
    'score must be two numbers in half points, together at most 2, like [1, 0] or [0.5, 0.5].',
    () => set(1, [2, 1])(running(2, { gamesPerPairing: 2 })),
  ],
  ['score of a bye is for its one player, and is no forfeit.', () => set(2, [1, 0], true)(running(3))],
  [
    'score of a bye is at most 0 in this tournament.',
    () => set(2, [0.5, 0])(running(3, { format: 'round-robin' })),
  ],
  [
    'score of a bye is at most 2 in this tournament.',
    () => set(1, [2.5, 0])(running(3, { format: 'knockout', gamesPerPairing: 2 })),
  ],
  ['score must add up to a whole number of games.', () => set(1, [0, 0.5])(running(2))],
  [
    'score is level. In a knockout, play on until one leads or 4 games are played. Until then, send games.',
    () => set(1, [1, 1])(running(2, { format: 'knockout' })),
  ],
  ['score of a forfeit must give 0 to whoever stayed away.', () => set(1, [0.5, 0.5], true)(running(2))],
  ['games cannot be given for a bye.', () => setGames(2, '1')(running(3))],
  ['games has too many. The pairing is over after game 1.', () => setGames(1, '11')(running(2))],
  ['games must decide the pairing, since its round is over.', () => setGames(1, '')(playOut(running(2)))],
  [
    'rounds must be at least 2, since so many are paired.',
    () => changeSettings(playRound(running(8)), { rounds: 1 }),
  ],
])('an invalid field is named: %s', (message, decide) => {
  expect(refusalOf(decide)).toEqual({
    code: 'invalid-request',
    message,
    errors: [{ field: message.split(' ')[0], message }],
  });
});
