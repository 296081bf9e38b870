import { beforeAll, describe, expect, it } from '@jest/globals';
import { importedFrom, rebuilt, verified } from '../support/admin.js';
import { range } from '../support/event-store.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';
import { listen } from '../support/streams.js';

let service;

beforeAll(async () => {
  service = await startService({ FOURFOLD_RATED_BOARDS: '7x6x4' });
});

async function newRecord(changes, { register } = service) {
  const players = [await register(), await register()];
  return [{ first: players[0].name, second: players[1].id, moves: FIRST_WINS, ...changes }, ...players];
}

describe('a recorded game', () => {
  it('is one append, which bears the time of entry and the key, while the game has the time of play', async () => {
    const key = await service.admin.createKey('Pani Żak', 'organiser');
    const [record, ola] = await newRecord({
      playedAt: '2025-03-12 18:30',
      tz: 'Europe/Warsaw',
      color: 'green',
    });
    const [before, { position }] = [
      (await service.admin.events({ stream: ola.id })).items[0].at,
      await service.admin.head(),
    ];

    const game = await service.anyone.asAdmin(key.token).recordGame(record);

    const playedAt = '2025-03-12T17:30:00.000Z';
    expect(game).toMatchObject({
      status: 'finished',
      recorded: true,
      rated: true,
      first: 'green',
      result: { winner: 'green', reason: 'line' },
      createdAt: playedAt,
      finishedAt: playedAt,
    });
    expect(await service.anyone.game(game.id)).toEqual(withoutEvents(game));
    const { items } = await service.admin.audit(game.id);
    const { at, requestId } = items[0];
    expect(at >= before).toBe(true);
    expect(items).toMatchObject(
      range(1, 10).map((n) => ({
        position: position + n,
        at,
        requestId,
        actor: `admin:${key.id}`,
        actorName: 'Pani Żak',
        thinkingMs: null,
      })),
    );
    expect([items[0].message, (await service.anyone.replay(game.id, { move: 2 })).message]).toEqual(
      Array(2).fill(expect.stringContaining('An admin recorded')),
    );
    expect((await ola.me()).id).toBe(ola.id);
  });

  it('counts on the day of play, is rated in that order, and is known to the past only from then', async () => {
    const club = await startService();
    const [record, ola, jan] = await newRecord({}, club);
    const live = await club.play(jan, ola, FIRST_WINS);
    const earlier = await club.anyone.ranking();

    const { id, events } = await club.admin.recordGame({ ...record, playedAt: '2025-03-12' });

    async function expectFigures() {
      const march = { from: '2025-03-01', to: '2025-04-01' };
      const points = async (request) =>
        (await club.anyone.ranking(request)).items.map(({ player, points }) => [player.id, points]);
      expect(await points(march)).toEqual([
        [ola.id, 3],
        [jan.id, 0],
      ]);
      expect(await points({ from: '2025-04-01' })).toEqual([
        [jan.id, 3],
        [ola.id, 0],
      ]);
      expect(
        (await club.anyone.report(march)).days.filter(({ games }) => games > 0).map(({ date }) => date),
      ).toEqual(['2025-03-12']);
      expect(
        (await club.anyone.games({ finishedFrom: march.from, finishedTo: march.to })).items.map(
          (game) => game.id,
        ),
      ).toEqual([id]);
      expect((await club.anyone.ratings(ola.id)).items.map(({ gameId }) => gameId)).toEqual([id, live.id]);
      expect(await points({ asOf: '2025-04-01' })).toEqual([]);
      expect((await club.anyone.ranking({ asOf: events[0].at })).items).toEqual(earlier.items);
    }
    await expectFigures();
    await rebuilt(club.admin, 'rankings');
    await expectFigures();

    expect(await club.admin.voidGames(ola.id, { reason: 'mistake', to: '2025-04-01' })).toEqual({
      games: [id],
    });
    expect(
      (await club.anyone.report({ from: '2025-03-01', to: '2025-04-01' })).days.filter(
        ({ games }) => games > 0,
      ),
    ).toEqual([]);
  });

  it('has an audit that names both players, though neither acted', async () => {
    const [record, ola, jan] = await newRecord();

    const { id, events } = await service.admin.recordGame(record);

    const { items } = await service.admin.audit(id);
    expect(items[0].message).toContain(`between ${ola.name} (red) and ${jan.name} (green)`);
    expect(items.map(({ message }) => message)).toEqual(events.map(({ message }) => message));
  });

  it.each([
    [{ moves: undefined }, true],
    [{ moves: [] }, true],
    [{ moves: undefined, rated: false }, false],
    [{ moves: undefined, columns: 8 }, false],
  ])('with no moves (%j) counts: %s', async (changes, rated) => {
    const [record, ola] = await newRecord({ winner: 'first', ...changes });

    const game = await service.admin.recordGame(record);
    const { items } = await service.admin.recordGames([{ ...record, reference: `again-${game.id}` }]);

    expect(game).toMatchObject({ rated, moves: [], message: expect.stringContaining('without its moves') });
    expect(await service.anyone.replay(game.id, { move: 0 })).toEqual(withoutEvents(game));
    expect(items).toMatchObject([{ status: 'new', rated }]);
    expect((await service.anyone.playerStats(ola.id)).wins).toBe(rated ? 2 : 0);
  });

  it('asks nobody to move, and has no thinking times', async () => {
    const [record, ola] = await newRecord();
    const streams = [
      await listen(ola, (client) => client.watchMyGames()),
      await listen(ola, (client) => client.watchLobby()),
    ];

    await service.admin.recordGame(record);

    for (const stream of streams) await stream.hasHeard('GameWon');
    expect(await service.admin.playerFairPlay(ola.id)).toMatchObject({ games: [], thinkingMs: null });
  });

  it('is stored once for a key', async () => {
    const [record] = await newRecord({ idempotencyKey: 'once', moves: [4, 4], winner: 'draw' });

    expect(await service.admin.recordGame(record)).toEqual(await service.admin.recordGame(record));
    expect(await refusal(service.admin.recordGame({ ...record, winner: 'first' }))).toBe(
      '422 idempotency-key-reused',
    );
  });

  it('is unrated on a board that the club does not rate, and forgiven what any request is', async () => {
    const [record] = await newRecord({ columns: '3', rows: 3, moves: ['1', ' 2 '], winner: ' Second' });

    expect(await service.admin.recordGame(record)).toMatchObject({
      rated: false,
      connect: 3,
      moves: [1, 2],
      result: { winner: 'green' },
    });
  });

  it.each([
    [{ first: 'Nobody' }, '404 player-not-found'],
    [{ moves: [0, 1] }, '422 column-out-of-range'],
    [{ moves: Array(7).fill(1) }, '409 column-full'],
    [{ moves: [...FIRST_WINS, 3] }, '409 game-over'],
    [{ moves: [1] }, '400 invalid-request'],
    [{ moves: '1212121' }, '400 invalid-request'],
    [{ moves: [1.5], winner: 'draw' }, '400 invalid-request'],
    [{ moves: Array(1001).fill(1) }, '400 invalid-request'],
    [{ winner: 'second' }, '400 invalid-request'],
    [{ playedAt: '2999-01-01' }, '400 invalid-request'],
    [{ playedAt: 46_093 }, '400 invalid-request'],
    [{ connect: 9 }, '422 invalid-board'],
  ])('is refused (%#), and nothing is stored', async (changes, expected) => {
    const [[record], head] = [await newRecord(changes), await service.admin.head()];

    expect([await refusal(service.admin.recordGame(record)), await service.admin.head()]).toEqual([
      expected,
      head,
    ]);
  });

  it('needs two players who could play it live', async () => {
    const [record, ola, jan] = await newRecord();
    const outcome = (changes) => refusal(service.admin.recordGame({ ...record, ...changes }));

    expect(await outcome({ second: ola.id })).toBe('409 own-game');
    await service.admin.suspend(jan.id);
    expect(await outcome()).toBe('403 suspended');
    await service.admin.erase(jan.id);
    expect(await outcome()).toBe('404 player-not-found');
  });
});

describe('a batch', () => {
  const referenced = (record, count) =>
    range(1, count).map((n) => ({ ...record, reference: `${record.second}-${n}` }));

  it('is stored in its order, and only once, whoever sends it again and to whichever copy of the store', async () => {
    const [record, ola] = await newRecord();
    const games = referenced(record, 100);
    const { token } = await service.admin.createKey('Another', 'organiser');

    const begun = await service.admin.recordGames(games.slice(0, 40));
    const { items } = await service.anyone.asAdmin(token).recordGames(games);

    const ids = (await service.anyone.ratings(ola.id, { limit: 500 })).items.map(({ gameId }) => gameId);
    expect(begun.items).toEqual(ids.slice(0, 40).map((id) => ({ status: 'new', id, rated: true })));
    expect(items).toEqual(
      ids.map((id, index) => (index < 40 ? { status: 'known', id } : { status: 'new', id, rated: true })),
    );
    await service.admin.suspend(ola.id);
    expect((await (await importedFrom(service.admin)).admin.recordGames(games)).items).toEqual(
      ids.map((id) => ({ status: 'known', id })),
    );
  });

  it('is stored once by two who send it together', async () => {
    const [record, ola] = await newRecord();

    const replies = await Promise.all([1, 2].map(() => service.admin.recordGames(referenced(record, 60))));

    expect(replies.flatMap(({ items }) => items).filter(({ status }) => status === 'new')).toHaveLength(60);
    expect((await service.anyone.playerStats(ola.id)).wins).toBe(60);
  });

  it('says in a dry run what would become of each game, and stores none if one is refused', async () => {
    const [record, ola, jan] = await newRecord({ moves: [4, 4], winner: 'draw' });
    const games = referenced(record, 7);
    const [{ id }] = (await service.admin.recordGames([games[0]])).items;
    const live = await service.play(ola, jan, FIRST_WINS);
    const mixed = [
      { ...games[0], winner: 'first' },
      { ...games[1], reference: live.id },
      { ...games[2], moves: [4] },
      { ...games[3], first: 'Newcomer' },
      { ...games[4], first: 'Newcomer', moves: [9] },
      { ...games[5], first: 'Newcomer', second: 'NEWCOMER' },
    ];
    const head = await service.admin.head();
    const refused = (code) => ({
      status: 'refused',
      id: null,
      problem: { code, detail: expect.any(String) },
    });

    expect((await service.admin.recordGames(mixed, { dryRun: true })).items).toEqual([
      { status: 'known', id },
      { status: 'known', id: live.id },
      { status: 'new', id: null, rated: false },
      refused('player-not-found'),
      refused('column-out-of-range'),
      refused('own-game'),
    ]);
    await expect(service.admin.recordGames(mixed.slice(2, 4))).rejects.toThrow(
      'games.1: The first player is not known here.',
    );
    expect(await service.admin.head()).toEqual(head);
  });

  it.each([
    [() => [], 'games'],
    [() => [7], 'games'],
    [() => [[]], 'games'],
    [(record) => referenced(record, 201), 'games'],
    [(record) => [...referenced(record, 1), record], 'games.1.reference'],
    [(record) => [...referenced(record, 1), ...referenced(record, 1)], 'games.1.reference'],
    [(record) => referenced({ ...record, clock: 60 }, 1), 'games.0.clock'],
  ])('is refused (%#) for its field', async (gamesOf, field) => {
    const body = { games: gamesOf((await newRecord())[0]) };

    expect(
      (await service.request('POST /v1/admin/games/batch', { as: { token: ADMIN_TOKEN }, body })).body,
    ).toMatchObject({ code: 'invalid-request', errors: [{ field }] });
  });
});

it('all of that verifies', async () => {
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});
