import { describe, expect, it } from '@jest/globals';
import { ADMIN, asPlayer, SYSTEM } from '#principal';
import {
  advance,
  AT,
  CUP,
  higherSeedWins,
  lastRound,
  open,
  outcomeOf,
  players,
  playOut,
  playRound,
  running,
  scored,
  set,
  TERMS,
  then,
} from '../../../../test/support/tournament.js';
import { workOn } from './agenda.js';
import { decideAgain } from './decide-again.js';
import { enter, withdraw } from './entries.js';
import { forfeitPairing } from './forfeits.js';
import { pairNextRound } from './pairing/next-round.js';
import { dueGameOf, isForfeit, scoreOf } from './results.js';
import { cancel, endBreak, finish, start, takeBackRound } from './rounds.js';
import { setResult } from './set-result.js';
import { changeSettings, create } from './settings.js';
import { gameIdOf, placeOfGame } from './tournament.js';

const entered = (playerId) => ({ type: 'PlayerEntered', data: { playerId } });
const withdrawn = (playerId, reason = 'asked') => ({ type: 'PlayerWithdrawn', data: { playerId, reason } });
const FINISHED = { type: 'TournamentFinished', data: {} };

const enters =
  (by, ...ids) =>
  (cup) =>
    enter(cup, by, ids);
const leaves =
  (playerId, by = asPlayer(playerId)) =>
  (cup) =>
    withdraw(cup, by, playerId);
const finished = () => playOut(running(2));
const cancelled = () => then(running(2), cancel);
const first = (cup) => cup.pairings[0][0];

describe('creating', () => {
  it('takes a number of rounds for a Swiss alone', () => {
    expect(create(CUP, { ...TERMS, rounds: 5 })).toEqual([
      { type: 'TournamentCreated', data: { tournamentId: CUP, ...TERMS, rounds: 5 } },
    ]);
    expect(outcomeOf(() => create(CUP, { ...TERMS, format: 'knockout', rounds: 5 }))).toBe('invalid-request');
  });
});

describe('entering', () => {
  it.each([
    ['is open to a player', open(1), enters(asPlayer('ola'), 'ola'), [entered('ola')]],
    ['counts each player once', open(1), enters(ADMIN, 'p1', 'ola', 'ola'), [entered('ola')]],
    [
      'may be kept to the organiser',
      open(1, { entry: 'organiser' }),
      enters(asPlayer('ola'), 'ola'),
      'not-invited',
    ],
    ['again changes nothing even then', open(1, { entry: 'organiser' }), enters(asPlayer('p1'), 'p1'), []],
    [
      'is not open to the suspended',
      open(1),
      enters({ ...asPlayer('ola'), isSuspended: true }, 'ola'),
      'suspended',
    ],
    ['late is allowed in a Swiss', running(4), enters(asPlayer('ola'), 'ola'), [entered('ola')]],
    [
      'late is refused in a knockout',
      running(2, { format: 'knockout' }),
      enters(ADMIN, 'ola'),
      'tournament-started',
    ],
    [
      'after a withdrawal takes the organiser',
      then(running(3), leaves('p1')),
      enters(asPlayer('p1'), 'p1'),
      'not-invited',
    ],
    [
      'after a withdrawal works in any format',
      then(running(3, { format: 'round-robin' }), leaves('p1')),
      enters(ADMIN, 'p1'),
      [entered('p1')],
    ],
    ['is over with the tournament', finished(), enters(ADMIN, 'ola'), 'tournament-over'],
    [
      'fills a round robin at 64',
      open(63, { format: 'round-robin' }),
      enters(ADMIN, 'ola'),
      [entered('ola')],
    ],
    [
      'cannot overfill it',
      open(63, { format: 'round-robin' }),
      enters(ADMIN, 'ola', 'jan'),
      'tournament-full',
    ],
    ['fills any other at 1,000', open(999), enters(ADMIN, 'ola'), [entered('ola')]],
    ['cannot overfill that', open(1000), enters(ADMIN, 'ola'), 'tournament-full'],
  ])('%s', (_, cup, decide, outcome) => {
    expect(outcomeOf(decide, cup)).toEqual(outcome);
  });

  it('again puts a withdrawn player back in their place', () => {
    expect(then(running(3), leaves('p1'), enters(ADMIN, 'p1')).entries).toEqual(running(3).entries);
  });
});

describe('withdrawing', () => {
  it('before the start leaves no trace, and after it leaves a mark', () => {
    expect(then(open(2), leaves('p1')).entries).toEqual([
      { playerId: 'p2', withdrawn: false, enteredAt: AT },
    ]);
    expect(then(running(2), leaves('p1')).entries).toEqual([
      { playerId: 'p1', withdrawn: true },
      { playerId: 'p2', withdrawn: false, enteredAt: AT },
    ]);
  });

  it.each([
    [running(2), leaves('p1', ADMIN), [withdrawn('p1')]],
    [running(2), leaves('p1', SYSTEM), [withdrawn('p1', 'departed')]],
    [running(2), leaves('ola'), []],
    [then(running(2), leaves('p1')), leaves('p1'), []],
    [finished(), leaves('p1'), 'tournament-over'],
    [finished(), leaves('p1', SYSTEM), []],
  ])('is decided (%#)', (cup, decide, outcome) => {
    expect(outcomeOf(decide, cup)).toEqual(outcome);
  });

  it.each(['round-robin', 'knockout'])('from a %s gives later opponents a walkover', (format) => {
    const cup = then(
      running(4, { format }),
      (now) => now.pairings[0].flatMap((pairing) => set(pairing.id, higherSeedWins(pairing))(now)),
      leaves('p1'),
      advance,
    );

    expect(cup.pairings[1].filter(({ result }) => result)).toEqual([
      {
        id: expect.any(Number),
        round: 2,
        board: expect.any(Number),
        first: 'p1',
        second: 'p2',
        games: [],
        result: { score: [0, 1], forfeit: true },
      },
    ]);
  });
});

describe('starting', () => {
  it('seeds by rating, and equal ratings by entry', () => {
    expect(
      start(
        open(4),
        new Map([
          ['p3', 1600],
          ['p1', 1400],
        ]),
      ),
    ).toEqual([
      { type: 'TournamentStarted', data: { seeds: ['p3', 'p2', 'p4', 'p1'], rounds: 2, edition: 2 } },
    ]);
  });

  it.each([
    [5, {}, 3],
    [5, { rounds: 7 }, 7],
    [5, { format: 'round-robin' }, 5],
    [6, { format: 'round-robin' }, 5],
    [8, { format: 'knockout' }, 3],
    [9, { format: 'knockout' }, 4],
  ])('with %d players and %j plans %d rounds', (count, terms, rounds) => {
    expect(running(count, terms).rounds).toBe(rounds);
  });

  it.each([
    [open(1), 'too-few-players'],
    [running(2), 'tournament-started'],
    [cancelled(), 'tournament-over'],
  ])('can be refused (%#)', (cup, code) => {
    expect(outcomeOf(() => start(cup, new Map()))).toBe(code);
  });
});

describe('the next round', () => {
  const types = (cup, by) => outcomeOf(() => advance(cup, by).map(({ type }) => type));
  const played = (terms) => then(running(4, terms), set(1, [1, 0]), set(2, [1, 0]));

  it.each([
    ['is open', open(2), [], 'tournament-not-started'],
    ['has a result missing', then(running(4), set(1, [1, 0])), [], 'round-not-finished'],
    ['has all its results', played(), ['RoundPaired'], ['RoundPaired']],
    ['advances by hand', played({ advance: 'manual' }), [], ['RoundPaired']],
    [
      'has had its last round',
      played({ rounds: 1, advance: 'manual' }),
      ['TournamentFinished'],
      ['TournamentFinished'],
    ],
    ['is cancelled', cancelled(), [], 'tournament-over'],
  ])('of one that %s', (_, cup, bySystem, byAdmin) => {
    expect([types(cup, SYSTEM), types(cup, ADMIN)]).toEqual([bySystem, byAdmin]);
  });

  it('bears its number', () => {
    expect(advance(played({ format: 'knockout' }))).toEqual([
      { type: 'RoundPaired', data: { round: 2, pairings: [{ first: 'p1', second: 'p2' }] } },
    ]);
  });

  it('is the end of a Swiss that cannot be paired', () => {
    expect(advance(then(running(2, { rounds: 5 }), set(1, [1, 0])))).toEqual([FINISHED]);
    expect(advance(then(running(3, { rounds: 5 }), set(1, [1, 0]), leaves('p1'), leaves('p2')))).toEqual([
      FINISHED,
    ]);
  });

  it('of a Swiss stands when an earlier result is corrected', () => {
    const cup = playRound(running(4), higherSeedWins);

    expect(lastRound(then(cup, set(1, [0, 1])))).toEqual(lastRound(cup));
  });
});

describe('cancelling', () => {
  it.each([
    [open(0), [{ type: 'TournamentCancelled', data: {} }]],
    [cancelled(), []],
    [finished(), 'tournament-over'],
  ])('is decided (%#)', (cup, outcome) => {
    expect(outcomeOf(cancel, cup)).toEqual(outcome);
  });
});

describe('the games of a pairing', () => {
  const DRAW = [0.5, 0.5];
  const due = (cup) => dueGameOf(cup, first(cup));
  const withGames = (terms, ...scores) =>
    then(running(2, terms), ...scores.map((score, game) => scored(1, game, score)));

  it('have ids that lead back to them', () => {
    expect(gameIdOf(CUP, 300, 4)).toBe('0194f0a2-7c1e-7000-8000-5d1c0b000964');
    expect(placeOfGame(gameIdOf(CUP, 300, 4))).toEqual({ pairing: 300, game: 4 });
  });

  it.each([
    [{}, [], 'p1'],
    [{}, [DRAW], undefined],
    [{ gamesPerPairing: 2 }, [[1, 0]], 'p2'],
    [
      { gamesPerPairing: 2 },
      [
        [1, 0],
        [0, 1],
      ],
      undefined,
    ],
    [{ format: 'knockout' }, [DRAW], 'p2'],
    [{ format: 'knockout' }, [DRAW, DRAW], 'p1'],
    [{ format: 'knockout' }, [DRAW, [0, 1]], undefined],
    [{ format: 'knockout' }, [DRAW, DRAW, DRAW], 'p2'],
    [{ format: 'knockout' }, [DRAW, DRAW, DRAW, DRAW], undefined],
    [{ format: 'knockout' }, [null], undefined],
    [{ format: 'knockout', gamesPerPairing: 2 }, [[1, 0], [0, 1], DRAW, DRAW], 'p1'],
    [{ venue: 'board' }, [], undefined],
  ])('in %j after %j go on with %s to begin', (terms, scores, begins) => {
    expect(due(withGames(terms, ...scores))).toEqual(
      begins && {
        gameId: gameIdOf(CUP, 1, scores.length),
        first: begins,
        second: begins === 'p1' ? 'p2' : 'p1',
      },
    );
  });

  it('are not due in an earlier round', () => {
    const cup = then(running(4, { format: 'knockout' }), scored(1, 0, [1, 0]), set(2, [1, 0]), advance);

    const { toStart } = workOn(then(cup, scored(1, 0, DRAW, { gameVersion: 10 })), new Set());

    expect(toStart.map(({ gameId }) => gameId)).toEqual([gameIdOf(CUP, 3, 0)]);
  });

  it('are no more once one of two is voided, though the other was drawn', () => {
    expect(due(withGames({ format: 'knockout', gamesPerPairing: 2 }, DRAW, null))).toBeUndefined();
  });

  it('are a forfeit only if all of them are', () => {
    const once = then(running(2, { gamesPerPairing: 2 }), scored(1, 0, [1, 0], { forfeit: true }));

    expect([running(2), once, then(once, scored(1, 1, [1, 0]))].map((cup) => isForfeit(first(cup)))).toEqual([
      false,
      true,
      false,
    ]);
  });

  it('are not due once it has a result, or the tournament is cancelled', () => {
    expect([due(then(running(2), set(1, [1, 0]))), due(cancelled())]).toEqual([undefined, undefined]);
  });

  it('count if they ended just before a cancellation, and can be voided after it', () => {
    const cup = then(cancelled(), scored(1, 0, [1, 0]));

    expect(
      [cup, then(cup, scored(1, 0, null, { gameVersion: 10 }))].map((each) => scoreOf(first(each))),
    ).toEqual([[1, 0], null]);
  });

  it('send the higher seed through after three more draws', () => {
    const cup = then(
      running(3, { format: 'knockout' }),
      ...[0, 1, 2, 3].map((game) => scored(2, game, DRAW)),
      advance,
    );

    expect(lastRound(cup)).toEqual(['p1-p2']);
  });

  it('give no points while voided, which holds up a knockout alone', () => {
    const voided = (terms) => then(withGames(terms, [1, 0]), scored(1, 0, null, { gameVersion: 10 }));

    expect(scoreOf(first(voided()))).toBeNull();
    expect([advance(voided()), advance(voided({ format: 'knockout' }))]).toEqual([[FINISHED], []]);
    expect(advance(then(voided({ format: 'knockout' }), set(1, [0, 1])))).toEqual([FINISHED]);
    expect(scoreOf(first(then(voided(), scored(1, 0, [1, 0], { gameVersion: 11 }))))).toEqual([1, 0]);
  });

  it.each([
    ['again', withGames({}, [1, 0]), scored(1, 0, [1, 0], { gameVersion: 10 })],
    ['as it stood earlier', withGames({}, [1, 0]), scored(1, 0, null, { gameVersion: 8 })],
    ['ahead of its turn', running(2), scored(1, 1, [1, 0])],
    ['in no pairing', running(2), scored(2, 0, [1, 0])],
    ['as called off by a cancellation', cancelled(), scored(1, 0, null)],
  ])('change nothing when one is scored %s', (_, cup, decide) => {
    expect(decide(cup)).toEqual([]);
  });
});

describe('forfeits', () => {
  const forfeit = (pairing, game, score) => scored(pairing, game, score, { forfeit: true });
  const double = (...decisions) => then(running(2, { gamesPerPairing: 2 }), ...decisions);
  const withdrawals = (decide, cup) => decide(cup).slice(1);

  it('withdraw a player at the second running', () => {
    expect(withdrawals(forfeit(1, 0, [1, 0]), double())).toEqual([]);
    expect(withdrawals(forfeit(1, 1, [1, 0]), double(forfeit(1, 0, [1, 0])))).toEqual([
      withdrawn('p2', 'forfeits'),
    ]);
    expect(withdrawals(forfeit(1, 1, [0, 1]), double(forfeit(1, 0, [1, 0])))).toEqual([]);
    expect(withdrawals(forfeit(1, 1, [1, 0]), double(scored(1, 0, [1, 0])))).toEqual([]);
    expect(withdrawals(forfeit(1, 1, [1, 0]), double(forfeit(1, 0, [1, 0]), leaves('p2')))).toEqual([]);
  });

  it('withdraw nobody for a game that was played, or whose pairing has a result', () => {
    const once = double(forfeit(1, 0, [1, 0]));
    const twice = then(once, forfeit(1, 1, [1, 0]), enters(ADMIN, 'p2'));
    const decided = then(double(set(1, [1, 0], true)), forfeit(1, 0, [1, 0]));

    expect(withdrawals(scored(1, 1, [1, 0]), once)).toEqual([]);
    expect(withdrawals(scored(1, 0, null, { gameVersion: 10 }), twice)).toEqual([]);
    expect(withdrawals(forfeit(1, 1, [1, 0]), decided)).toEqual([]);
  });

  it('withdraw both who stay away twice, and nobody of another pairing', () => {
    const absent = (...pairings) => pairings.map((pairing) => set(pairing, [0, 0], true));
    const cup = then(running(4, { format: 'round-robin' }), ...absent(1, 2), advance);
    const back = then(cup, ...absent(3), enters(ADMIN, 'p3', 'p4'));

    expect(withdrawals(set(3, [0, 0], true), cup)).toEqual([
      withdrawn('p3', 'forfeits'),
      withdrawn('p4', 'forfeits'),
    ]);
    expect(withdrawals(set(4, [0, 1], true), back)).toEqual([withdrawn('p1', 'forfeits')]);
    expect(withdrawals(set(3, [0, 0]), cup)).toEqual([]);
  });

  it('withdraw nobody in an earlier round, or once the tournament is over', () => {
    const cup = then(running(4, { format: 'round-robin' }), set(1, [1, 0], true), set(2, [1, 0]), advance);
    const later = playRound(cup);

    expect(withdrawals(set(3, [0, 1], true), cup)).toEqual([withdrawn('p4', 'forfeits')]);
    expect(withdrawals(set(3, [0, 1], true), later)).toEqual([]);
    expect(withdrawals(forfeit(3, 0, [0, 1]), then(cup, cancel))).toEqual([]);
  });

  it('run on across a bye, and count when an organiser enters them', () => {
    const cup = playRound(then(running(3, { format: 'round-robin' }), set(1, [0, 0], true), advance));

    expect(cup.pairings.map((round) => round.map(({ first, second }) => `${first}-${second}`))).toEqual([
      ['p2-p3', 'p1-null'],
      ['p1-p2', 'p3-null'],
      ['p3-p1', 'p2-null'],
    ]);
    expect(withdrawals(set(5, [0, 1], true), cup)).toEqual([withdrawn('p3', 'forfeits')]);
    expect(withdrawals(set(3, [1, 0], true), cup)).toEqual([]);
  });
});

describe('setting a result', () => {
  function resultSet(score) {
    const halves = score.map((points) => 2 * points);
    const oneGame = score[0] + score[1] === 1 && { games: [{ halves }] };
    return [{ type: 'ResultSet', data: { pairing: 1, halves, forfeit: false, ...oneGame } }];
  }

  it.each([
    [running(2), set(1, [0.5, 0.5]), resultSet([0.5, 0.5])],
    [finished(), set(1, [0, 1]), resultSet([0, 1])],
    [finished(), set(1, [1, 0]), []],
    [running(2, { gamesPerPairing: 2 }), set(1, [1.5, 0.5]), resultSet([1.5, 0.5])],
    [running(2, { format: 'knockout' }), set(1, [2.5, 1.5]), resultSet([2.5, 1.5])],
    [running(2, { format: 'knockout' }), set(1, [3, 2]), 'invalid-request'],
    [running(2), set(1, [1, 1]), 'invalid-request'],
    [running(2), set(1, [0.5, 0]), 'invalid-request'],
    [running(2, { format: 'knockout' }), set(1, [0.5, 0.5]), 'invalid-request'],
    [running(2, { format: 'knockout' }), set(1, [2, 2]), resultSet([2, 2])],
    [running(2, { format: 'knockout' }), set(1, [0, 0]), resultSet([0, 0])],
    [running(2), set(1, [0.25, 0.75]), 'invalid-request'],
    [running(2), set(1, [2, -1]), 'invalid-request'],
    [running(2), set(1, [0.5, 0.5], true), 'invalid-request'],
    [running(3), set(2, [0, 1]), 'invalid-request'],
    [
      running(3),
      set(2, [0.5, 0]),
      [{ type: 'ResultSet', data: { pairing: 2, halves: [1, 0], forfeit: false } }],
    ],
    [running(3), set(2, [1, 0]), []],
    [running(3, { format: 'round-robin' }), set(2, [0, 0]), []],
    [running(2), set(2, [1, 0]), 'not-found'],
    [running(2), set(1, [1.5, -0.5]), 'invalid-request'],
    [running(2, { gamesPerPairing: 2 }), set(1, [0.5, 0.5]), resultSet([0.5, 0.5])],
    [then(running(2), set(1, [0, 1])), set(1, [0, 0]), resultSet([0, 0])],
    [running(2, { format: 'knockout' }), set(1, [1.5, 0.5]), resultSet([1.5, 0.5])],
    [
      finished(),
      set(1, [1, 0], true),
      [{ type: 'ResultSet', data: { pairing: 1, halves: [2, 0], forfeit: true } }],
    ],
    [cancelled(), set(1, [1, 0]), 'tournament-over'],
  ])('is decided (%#)', (cup, decide, outcome) => {
    expect(outcomeOf(decide, cup)).toEqual(outcome);
  });

  it('goes before whatever its games say', () => {
    expect(scoreOf(first(then(running(2), set(1, [0, 1]), scored(1, 0, [1, 0]))))).toEqual([0, 1]);
  });
});

describe('verify', () => {
  const OLA = asPlayer('ola');
  const again = (cup, event, by) =>
    outcomeOf(() => decideAgain(CUP, cup, { ...event, at: AT }, by, cup && pairNextRound(cup)));
  const started = then(open(2), (cup) => start(cup, new Map()));
  const changes = (settings) => (cup) => changeSettings(cup, settings);
  const withMoves = (cup) =>
    setResult(cup, 1, { games: [{ score: [1, 0], forfeit: false, moves: [4] }] }, () => 'recorded');

  it.each([
    [undefined, () => create(CUP, TERMS), [ADMIN]],
    [open(0), enters(ADMIN, 'ola'), [ADMIN, OLA]],
    [open(0), enters(ADMIN, 'jan'), [ADMIN]],
    [open(3), (cup) => start(cup, new Map([['p2', 2000]])), [ADMIN]],
    [started, advance, [ADMIN, SYSTEM]],
    [then(running(2), set(1, [1, 0])), advance, [ADMIN, SYSTEM]],
    [running(2), scored(1, 0, [0.5, 0.5]), [SYSTEM]],
    [running(2), scored(1, 0, null), [SYSTEM]],
    [running(2), set(1, [0, 1]), [ADMIN]],
    [running(2), set(1, [0, 1], true), [ADMIN]],
    [running(2, { venue: 'board', countResults: true }), withMoves, [ADMIN]],
    [running(2), cancel, [ADMIN]],
    [running(4), changes({ rounds: 3 }), [ADMIN]],
    [running(2), () => [{ type: 'TournamentRenamed', data: {} }], [ADMIN]],
    [running(2), takeBackRound, [ADMIN]],
    [then(running(2, { rounds: 2 }), set(1, [1, 0])), finish, [ADMIN]],
    [
      then(running(2, { breakSeconds: 9 }), changes({ breakSeconds: 0 })),
      (cup) => endBreak(cup, Date.parse(AT)),
      [SYSTEM],
    ],
    [then(running(2), (cup) => withdraw(cup, ADMIN, 'p1')), (cup) => forfeitPairing(cup, 1), [SYSTEM]],
    [running(2), () => [{ type: 'PairingsUndone', data: { pairings: [1] } }], []],
  ])('takes an event (%#) from those who can cause it', (cup, decide, actors) => {
    const events = decide(cup);

    expect(events).toHaveLength(1);
    for (const by of [ADMIN, OLA, SYSTEM])
      expect(again(cup, events[0], by)).toEqual(actors.includes(by) ? events : []);
  });

  it.each([
    ['ola', ADMIN, [withdrawn('ola')]],
    ['ola', OLA, [withdrawn('ola')]],
    ['ola', SYSTEM, [withdrawn('ola', 'departed')]],
    ['p1', OLA, []],
  ])('takes a withdrawal of %s by %j as %j', (playerId, by, events) => {
    expect(again(then(open(1), enters(ADMIN, 'ola')), withdrawn(playerId), by)).toEqual(events);
  });

  it('does not take a second creation, other seeds or another pairing', () => {
    const [paired] = advance(started);
    const swapped = { ...paired, data: { ...paired.data, pairings: [{ first: 'p2', second: 'p1' }] } };

    expect(again(open(0), create(CUP, TERMS)[0], ADMIN)).toEqual([]);
    expect(again(undefined, entered('ola'), ADMIN)).toEqual([]);
    expect(
      again(
        open(2),
        { type: 'TournamentStarted', data: { seeds: ['ola', 'p2'], rounds: 1 } },
        ADMIN,
      )[0].data.seeds.sort(),
    ).toEqual(players(2));
    expect(again(started, swapped, SYSTEM)).toEqual([paired]);
  });
});
