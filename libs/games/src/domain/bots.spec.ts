import { describe, expect, it } from '@jest/globals';
import { ADMIN, asPlayer, SYSTEM } from '#principal';
import { CLASSIC } from '#rules';
import { finished, gameCreated, given, playerJoined, waiting } from '../../../../test/support/given.js';
import { createGame } from './create-game.js';
import { decideAgain } from './decide-again.js';
import { replay } from './evolve.js';
import { joinGame } from './join-game.js';
import { lobbyIdOf } from './lobby.js';
import { won } from './outcomes.js';
import { startPairedGame } from './paired-game.js';
import { recordGame } from './record-game.js';
import { offerRematch } from './rematch.js';
import { describeGame } from './sentences.js';

const AT = '2026-01-01T00:00:00.000Z';
const PAIR = { gameId: 'game', first: 'ola', second: 'jan', ...CLASSIC, rated: true };
const NAMES = new Map([
  ['ola', 'Ola'],
  ['jan', 'Jan'],
]);

const fold = (events) => replay(events.map((event, index) => ({ ...event, version: index + 1, at: AT })));
const joined = (data) => ({ type: 'PlayerJoined', data: { playerId: 'jan', color: 'green', ...data } });

describe.each([
  [[], undefined, true],
  [['eva'], undefined, true],
  [['ola'], ['ola'], false],
  [['jan'], ['jan'], false],
  [['jan', 'ola'], ['ola', 'jan'], true],
])('if the bots are %j, a game between Ola and Jan has %j, and rated is %p', (bots, seated, rated) => {
  it.each([
    ['an invitation', asPlayer('ola'), () => createGame(gameCreated({ invited: 'jan', bots }).data, 10)],
    [
      'a tournament',
      SYSTEM,
      () => startPairedGame({ ...PAIR, tournamentId: 'cup', showUpSeconds: 60, rulesEdition: 2, bots }),
    ],
    [
      'a record',
      ADMIN,
      () => recordGame({ ...PAIR, color: 'red', moves: [], winner: 'draw', bots }, Date.parse(AT), 10),
    ],
  ])('in %s, whatever its event claims', (_, by, decide) => {
    const [created] = decide();
    const claim = { ...created, at: AT, data: { ...created.data, rated: true } };

    expect([created.data.bots, created.data.rated]).toEqual([seated, rated]);
    expect(decideAgain(undefined, claim, by)[0]).toEqual(created);
  });

  it('in a rematch', () => {
    const [[{ data }]] = offerRematch({ ...fold(finished()), bots }, { by: asPlayer('ola') }, 'rematch');

    expect([data.bots, data.rated]).toEqual([seated, rated]);
  });
});

describe('an open game', () => {
  it.each([
    [{}, true, { bot: true, rated: false }],
    [{ bots: ['ola'] }, false, { rated: false }],
    [{ bots: ['ola'] }, true, { bot: true }],
    [{ rated: false }, true, { bot: true }],
  ])('with %j, and a newcomer of whom it is %p that they are a bot, stores %j', (settings, isBot, data) => {
    given(waiting(settings))
      .when((game, now) => joinGame(game, { by: asPlayer('jan') }, now, isBot))
      .emits(joined(data));
  });

  it('is rated while its bot waits, and stays so with another', () => {
    const created = createGame(gameCreated({ bots: ['ola'] }).data, 10);

    expect(won(fold([...created, joined({ bot: true })]), 'red', 'resignation').data.bots).toEqual([
      'ola',
      'jan',
    ]);
    expect([fold(created).rated, fold([...created, joined({ bot: true })]).rated]).toEqual([true, true]);
  });

  it('is unrated from the moment that a bot joins a person, and says why', () => {
    const game = fold([...waiting(), joined({ bot: true, rated: false })]);

    expect(game).toMatchObject({ rated: false, bots: ['jan'] });
    expect(describeGame(game, NAMES)).toBe(
      'Jan [bot] (green) joined the game. A game between a bot and a person is unrated. Ola (red) to move.',
    );
    expect(decideAgain(fold(waiting()), { ...joined({ bot: true }), at: AT }, asPlayer('jan'))).toEqual([
      joined({ bot: true, rated: false }),
    ]);
  });
});

it('an invited bot joins like anybody, since the game knows of it', () => {
  given(waiting({ invited: 'jan', bots: ['ola', 'jan'] }))
    .when((game, now) => joinGame(game, { by: asPlayer('jan') }, now, true))
    .emits(playerJoined('jan', 'green'));
});

it('bots wait in lobbies of their own', () => {
  expect(lobbyIdOf({ ...CLASSIC, rated: true, bots: ['ola'] })).toBe('7x6x4-rated-bots');
});
