import { describe, expect, it } from '@jest/globals';
import { ADMIN, SYSTEM } from '#principal';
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
  setGames,
  then,
} from '../../../../test/support/tournament.js';
import { gamesToKnow, workOn } from './agenda.js';
import { enter, wasEnteredAt, withdraw } from './entries.js';
import { forfeitPairing } from './forfeits.js';
import { recordChanges, recordsAtStake } from './recorded-games.js';
import { isFinished, scoreOf } from './results.js';
import {
  cancel,
  canAdvance,
  endBreak,
  finish,
  latecomersSince,
  nextRound,
  roundInPlay,
  takeBackRound,
} from './rounds.js';
import { setResult } from './set-result.js';
import { changeSettings, warningOf } from './settings.js';
import { standingsOf } from './standings.js';
import { activePlayers, findPairing, gameIdOf, seats } from './tournament.js';

const KNOCKOUT = { format: 'knockout' };
const leaves = (playerId) => (cup) => withdraw(cup, ADMIN, playerId);
const enters = (playerId) => (cup) => enter(cup, ADMIN, [playerId]);
const changes = (settings) => (cup) => changeSettings(cup, settings);
const forfeits = (pairing) => (cup) => forfeitPairing(cup, pairing);
const typesOf = (decide, cup) => outcomeOf((now) => decide(now).map(({ type }) => type), cup);
const ranks = (cup) => standingsOf(cup).map(({ rank, playerId }) => `${rank} ${playerId}`);
const bracket = (cup) =>
  cup.pairings.map((round) =>
    round.map(({ board, first, second }) => `${board}:${first}-${second ?? 'bye'}`),
  );
const stateOf = (cup, id = 1) => [scoreOf(findPairing(cup, id)), isFinished(cup.terms, findPairing(cup, id))];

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

describe('taking a round back', () => {
  const second = (terms) => playRound(running(5, { rounds: 4, ...terms }));

  it('waits for the organiser, and pairs it again by the corrected table', () => {
    const cup = then(second(), set(4, [1, 0], true), takeBackRound, set(1, [0, 1]));
    const again = then(cup, (now) => advance(now, ADMIN));

    expect([cup.pairings.length, advance(cup), again.isHeld]).toEqual([1, [], false]);
    expect(lastRound(again)).toEqual(
      lastRound(then(running(5, { rounds: 4 }), set(1, [0, 1]), set(2, [1, 0]), advance)),
    );
    expect(again.pairings[1].map(({ id }) => id)).toEqual([7, 8, 9]);
  });

  it('calls off its games', () => {
    const cup = then(second(), takeBackRound);

    expect(workOn(cup, new Set([gameIdOf(CUP, 4, 0)]))).toEqual({
      toStart: [],
      toCallOff: [gameIdOf(CUP, 4, 0)],
      leaving: [],
    });
  });

  it.each([
    [then(second(), set(4, [1, 0])), 'round-played'],
    [then(second({ gamesPerPairing: 1 }), scored(4, 0, [0.5, 0.5])), 'round-played'],
    [open(2), 'tournament-not-started'],
    [playOut(running(2)), 'tournament-over'],
    [then(running(2), takeBackRound), []],
  ])('is decided (%#)', (cup, outcome) => {
    expect(outcomeOf(takeBackRound, cup)).toEqual(outcome);
  });
});

describe('finishing early', () => {
  const afterTwo = (terms) => playRound(playRound(running(7, { rounds: 5, ...terms })));

  it('drops a round that nobody has played, with its bye', () => {
    const cup = then(afterTwo(), finish);

    expect(cup).toMatchObject({ status: 'finished', endedEarly: 'organiser', isHeld: false });
    expect(standingsOf(cup)).toEqual(standingsOf(playOut(running(7, { rounds: 2 }))));
  });

  it('and so does a cancellation with the bye, but not in edition 1', () => {
    const byes = (cup) => then(cup, cancel).pairings[2].filter(({ second }) => !second).length;

    expect([
      byes(afterTwo()),
      byes(afterTwo({ rulesEdition: 1 })),
      byes(then(afterTwo(), set(9, [1, 0]))),
    ]).toEqual([0, 1, 1]);
  });

  it.each([
    [then(afterTwo(), set(9, [1, 0])), 'round-not-finished'],
    [running(4), 'round-not-finished'],
    [playRound(running(4, KNOCKOUT)), 'knockout-needs-final'],
    [then(running(2), set(1, [1, 0])), [{ type: 'TournamentFinished', data: {} }]],
    [playOut(running(2)), []],
    [then(running(2), cancel), 'tournament-over'],
  ])('is decided (%#)', (cup, outcome) => {
    expect(outcomeOf(finish, cup)).toEqual(outcome);
  });

  it('by itself says why', () => {
    const left = then(running(3, { rounds: 3 }), set(1, [1, 0]), leaves('p1'), leaves('p2'), advance);

    expect(
      [playOut(running(2, { rounds: 2 })), left, playOut(running(2))].map((cup) => cup.endedEarly),
    ).toEqual(['no-pairing', 'too-few-players', null]);
  });
});

describe('settings', () => {
  const CLOCK = { initialSeconds: 60, incrementSeconds: 0 };
  const changed = (data) => [{ type: 'SettingsChanged', data }];

  it.each([
    [open(2), { clock: CLOCK, rated: true }, changed({ clock: CLOCK })],
    [open(2, { clock: CLOCK }), { clock: null }, changed({ clock: null })],
    [
      open(2, { clock: CLOCK }),
      { clock: { incrementSeconds: 0, initialSeconds: 60 }, rounds: undefined },
      [],
    ],
    [open(2, { rounds: 3 }), KNOCKOUT, changed({ ...KNOCKOUT, rounds: null })],
    [open(2), { ...KNOCKOUT, rounds: 3 }, 'invalid-request'],
    [open(65), { format: 'round-robin' }, 'tournament-full'],
    [
      running(8),
      { advance: 'manual', breakSeconds: 9, rounds: 1 },
      changed({ advance: 'manual', breakSeconds: 9, rounds: 1 }),
    ],
    [running(8), { clock: CLOCK }, 'tournament-started'],
    [running(8, KNOCKOUT), { ...KNOCKOUT, rounds: 3 }, []],
    [running(8, KNOCKOUT), { rounds: 2 }, 'invalid-request'],
    [playRound(running(8)), { rounds: 1 }, 'invalid-request'],
    [running(8, { rounds: 2 }), { rounds: null }, 'invalid-request'],
    [playOut(running(2)), { rounds: 2 }, 'tournament-over'],
  ])('are changed (%#)', (cup, settings, outcome) => {
    expect(outcomeOf(changes(settings), cup)).toEqual(outcome);
  });

  it('warn of more rounds than opponents', () => {
    expect(
      [
        open(6, { rounds: 6 }),
        open(6, { rounds: 5 }),
        open(5, { rounds: 5 }),
        open(1, { rounds: 5 }),
        open(6),
      ].map(warningOf),
    ).toEqual([
      'There are more rounds than opponents. With 6 players it ends after round 5, and not 6.',
      ...Array(4).fill(null),
    ]);
  });
});

describe('a late entry', () => {
  it('in the last round is refused, until a round is added', () => {
    expect([
      typesOf(enters('ola'), running(2)),
      typesOf(enters('ola'), then(running(2), changes({ rounds: 2 }))),
    ]).toEqual(['tournament-started', ['PlayerEntered']]);
  });

  it('does not make a round be paired again, unless that is their last chance', () => {
    const seen = (rounds) => then(running(4, { rounds }), set(1, [1, 0]), set(2, [1, 0]));
    const [{ data }] = advance(seen(3));
    const late = (rounds) => then(seen(rounds), enters('ola'));

    expect([3, 2].map((rounds) => latecomersSince(seen(rounds), late(rounds), data.pairings))).toEqual([
      1, 0,
    ]);
    expect(nextRound(late(3), SYSTEM, data.pairings, 1)).toEqual([
      { type: 'RoundPaired', data: { ...data, latecomers: 1 } },
    ]);
  });
});

describe('a break', () => {
  const after = (seconds) => (cup) => endBreak(cup, Date.parse(AT) + 1000 * seconds);
  const due = (cup) => workOn(cup, new Set()).toStart.length;

  it('holds back an online round’s games until its time is up', () => {
    const cup = running(4, { breakSeconds: 15 });

    expect([cup, then(cup, after(14.999)), then(cup, after(15), after(15))].map(due)).toEqual([0, 0, 2]);
    expect(running(4, { breakSeconds: 15, venue: 'board' }).breakEndsAt).toBeNull();
  });

  it('can be cut short, and not drawn out', () => {
    const endOf = (breakSeconds) =>
      then(running(4, { breakSeconds: 15 }), changes({ breakSeconds })).breakEndsAt;

    expect([endOf(0), endOf(60)]).toEqual([AT, '2026-05-04T18:00:15.000Z']);
  });
});
