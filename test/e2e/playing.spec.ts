import { beforeAll, describe, expect, it } from '@jest/globals';
import { cells } from '../support/boards.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';

const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
const NO_SUCH_ID = '0194f0a2-7c1e-7000-8000-000000000000';

let service, ola, lukasz, eva;

beforeAll(async () => {
  service = await startService({ FOURFOLD_MAX_BOARD_SIDE: '30' });
  [ola, lukasz, eva] = await Promise.all(['Ola', 'Łukasz', 'Eva'].map((name) => service.register(name)));
});

const ref = ({ id, name }) => ({ id, name });

describe('a game', () => {
  it('is answered whole after each move, with the events that the move caused', async () => {
    const game = await service.play(ola, lukasz, [4, 4, 3], { color: 'green' });

    expect(game).toEqual({
      id: expect.stringMatching(/^[0-9a-f]{8}-[0-9a-f]{4}-7/),
      version: 5,
      status: 'playing',
      columns: 7,
      rows: 6,
      connect: 4,
      rated: true,
      voided: false,
      first: 'green',
      turn: 'red',
      players: { green: ref(ola), red: ref(lukasz) },
      board: ['.......', '.......', '.......', '.......', '...R...', '..GG...'],
      moves: [4, 4, 3],
      result: null,
      message: 'Ola (green) dropped a disc in column 3. Łukasz (red) to move.',
      invited: null,
      drawOffer: null,
      clock: null,
      computer: null,
      rematchOf: null,
      rematchId: null,
      recorded: false,
      corrects: null,
      correctedBy: null,
      openingDiscs: 0,
      tournamentId: null,
      createdAt: TIME,
      finishedAt: null,
      events: [
        {
          version: 5,
          type: 'DiscDropped',
          data: { color: 'green', column: 3, row: 1 },
          at: TIME,
          message: 'Ola (green) dropped a disc in column 3.',
        },
      ],
    });
  });

  it('waits for an opponent with an empty board', async () => {
    const game = await ola.createGame();

    expect(await lukasz.game(game.id)).toEqual(withoutEvents(game));
    expect(game).toMatchObject({
      status: 'waiting',
      turn: null,
      players: { red: ref(ola), green: null },
      board: Array(6).fill('.......'),
    });
  });

  it('ends with a line', async () => {
    const game = await service.play(ola, lukasz, FIRST_WINS);

    expect(game).toMatchObject({ status: 'finished', turn: null, finishedAt: TIME });
    expect(game.result).toEqual({
      winner: 'red',
      reason: 'line',
      line: cells([1, 1], [1, 2], [1, 3], [1, 4]),
    });
    expect(game.events.map(({ type }) => type)).toEqual(['DiscDropped', 'GameWon']);
  });

  it('ends with a full board', async () => {
    const game = await service.play(ola, lukasz, [1, 2], { columns: 2, rows: 1 });

    expect(game.result).toEqual({ winner: null, reason: 'board-full', line: [] });
  });

  it('ends with a resignation', async () => {
    const game = await ola.resign((await service.play(ola, lukasz)).id);

    expect(game.result).toEqual({ winner: 'green', reason: 'resignation', line: [] });
  });

  it('can be reserved, by name or by id, and declined', async () => {
    const [byName, byId] = [
      await ola.createGame({ opponent: ' ŁUKASZ ' }),
      await ola.createGame({ opponent: lukasz.id }),
    ];

    expect([byName.invited, byId.invited]).toEqual([ref(lukasz), ref(lukasz)]);
    expect((await lukasz.joinGame(byName.id)).status).toBe('playing');
    expect(await lukasz.cancelGame(byId.id)).toMatchObject({
      status: 'cancelled',
      message: 'Łukasz declined the invitation.',
    });
  });

  it('is read, straight after each reply, exactly as that reply had it', async () => {
    const tables = Array.from({ length: 10 }, async () => {
      const { id } = await service.play(ola, lukasz);
      for (const [index, column] of FIRST_WINS.entries()) {
        const reply = await [ola, lukasz][index % 2].dropDisc(id, column);
        expect(await service.anyone.game(id)).toEqual(withoutEvents(reply));
      }
    });
    await Promise.all(tables);
  });
});

describe('a refusal', () => {
  const games = {};

  beforeAll(async () => {
    games.waiting = (await ola.createGame()).id;
    games.reserved = (await ola.createGame({ opponent: 'Łukasz' })).id;
    games.playing = (await service.play(ola, lukasz, [4, 4, 4, 4, 4, 4])).id;
    games.finished = (await service.play(ola, lukasz, FIRST_WINS)).id;
  });

  it.each([
    ['401 unauthenticated', () => service.anyone.dropDisc(games.playing, 1)],
    ['403 forbidden', () => service.anyone.withToken(ADMIN_TOKEN).dropDisc(games.playing, 1)],
    ['403 not-a-participant', () => eva.dropDisc(games.playing, 1)],
    ['403 not-invited', () => eva.joinGame(games.reserved)],
    ['404 game-not-found', () => ola.dropDisc(NO_SUCH_ID, 1)],
    ['404 game-not-found', () => ola.joinGame('no\0game')],
    ['404 game-not-found', () => ola.game(NO_SUCH_ID)],
    ['404 game-not-found', () => ola.game('')],
    ['404 game-not-found', () => ola.events(NO_SUCH_ID)],
    ['404 game-not-found', () => ola.replay(NO_SUCH_ID)],
    ['404 player-not-found', () => ola.createGame({ opponent: 'Nobody' })],
    ['409 own-game', () => ola.joinGame(games.waiting)],
    ['409 own-game', () => ola.createGame({ opponent: 'Ola' })],
    ['409 game-full', () => eva.joinGame(games.playing)],
    ['409 game-started', () => ola.cancelGame(games.playing)],
    ['409 game-not-started', () => ola.resign(games.waiting)],
    ['409 game-over', () => lukasz.dropDisc(games.finished, 3)],
    ['409 not-your-turn', () => lukasz.dropDisc(games.playing, 1)],
    ['409 column-full', () => ola.dropDisc(games.playing, 4)],
    ['409 version-conflict', () => ola.dropDisc(games.playing, 1, { expectedVersion: 7 })],
    ['422 column-out-of-range', () => ola.dropDisc(games.playing, 0)],
    ['422 column-out-of-range', () => ola.dropDisc(games.playing, 1e30)],
    ['422 invalid-board', () => ola.createGame({ columns: 0 })],
    ['422 invalid-board', () => ola.createGame({ rows: 31 })],
    ['422 invalid-board', () => ola.createGame({ connect: 8 })],
  ])('with %s changes nothing (%#)', async (expected, command) => {
    const before = await service.admin.head();

    expect(await refusal(command())).toBe(expected);
    expect(await service.admin.head()).toEqual(before);
  });

  it('is a problem, with a sentence that says what to do', async () => {
    const { headers, body } = await service.request(`POST /v1/games/${games.playing}/moves`, {
      as: ola,
      body: { column: 4 },
    });

    expect(headers['content-type']).toBe('application/problem+json; charset=utf-8');
    expect(body).toEqual({
      type: 'urn:fourfold:problem:column-full',
      title: 'Column full',
      status: 409,
      code: 'column-full',
      detail: 'Column 4 is full. Open columns: 1, 2, 3, 5, 6, 7.',
    });
  });

  it('for a version tells the current one', async () => {
    await expect(ola.resign(games.playing, { expectedVersion: 2 })).rejects.toMatchObject({
      problem: { currentVersion: 8 },
    });
  });

  it('names the first check that fails', async () => {
    const headers = { 'idempotency-key': 'spent' };
    await service.request('POST /v1/games', { as: eva, headers });
    const move = async (id, options) =>
      (await service.request(`POST /v1/games/${id}/moves`, options)).body.code;
    const body = { column: 99, expectedVersion: 1 };

    expect([
      await move(NO_SUCH_ID, { headers, body: '{' }),
      await move(NO_SUCH_ID, { as: eva, headers, body: '{' }),
      await move(NO_SUCH_ID, { as: eva, headers, body }),
      await move(games.finished, { as: eva, headers, body }),
      await move(games.finished, { as: eva, body }),
      await move(games.finished, { as: ola, body }),
      await move(games.finished, { as: ola, body: { column: 99 } }),
      await move(games.playing, { as: lukasz, body: { column: 99 } }),
      await move(games.playing, { as: ola, body: { column: 99 } }),
    ]).toEqual([
      'unauthenticated',
      'invalid-request',
      'game-not-found',
      'idempotency-key-reused',
      'not-a-participant',
      'version-conflict',
      'game-over',
      'not-your-turn',
      'column-out-of-range',
    ]);
  });
});

describe('50 simultaneous moves for one turn', () => {
  it('add exactly one disc', async () => {
    const { id } = await service.play(ola, lukasz);

    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, n) => refusal(ola.dropDisc(id, 1 + (n % 7)))),
    );

    expect(answers.sort()).toEqual([...Array(49).fill('409 not-your-turn'), 'accepted']);
    expect((await ola.game(id)).moves).toHaveLength(1);
  });
});

describe('a repeated Idempotency-Key', () => {
  it('adds one disc, also after the opponent has replied', async () => {
    const { id } = await service.play(ola, lukasz);
    const move = () => ola.dropDisc(id, 4, { idempotencyKey: id, expectedVersion: 2 });

    const [first, ...repeats] = await Promise.all([move(), move(), move()]);
    await lukasz.dropDisc(id, 5);

    expect([...repeats, await move()]).toEqual([first, first, first]);
    expect((await ola.game(id)).moves).toEqual([4, 5]);
  });

  it('gets the winning move’s reply again, with both its events', async () => {
    const { id } = await service.play(ola, lukasz, FIRST_WINS.slice(0, -1));
    const move = () => ola.dropDisc(id, 1, { idempotencyKey: id });

    expect(await move()).toEqual(await move());
  });

  it('creates one game, however the request is spelled', async () => {
    const headers = { 'idempotency-key': 'create' };
    const first = await service.request('POST /v1/games', {
      as: ola,
      headers,
      body: { color: 'red', columns: 7 },
    });
    const again = await service.request('POST /v1/games', {
      as: ola,
      headers,
      body: '{"connect": "4", "color": "RED"}',
    });

    expect([again.status, again.body]).toEqual([201, first.body]);
  });

  it('is refused with another column, command or game, and is the player’s own', async () => {
    const [{ id }, other] = [await service.play(ola, lukasz), await service.play(ola, lukasz)];
    const key = { idempotencyKey: id };
    await ola.dropDisc(id, 4, key);

    expect(
      await Promise.all(
        [
          ola.dropDisc(id, 5, key),
          ola.resign(id, key),
          ola.dropDisc(other.id, 4, key),
          ola.createGame(key),
        ].map(refusal),
      ),
    ).toEqual(Array(4).fill('422 idempotency-key-reused'));
    expect((await lukasz.dropDisc(id, 4, key)).moves).toEqual([4, 4]);
  });
});
