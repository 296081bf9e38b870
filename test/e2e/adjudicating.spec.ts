import { beforeAll, expect, it } from '@jest/globals';
import { rebuilt, verified } from '../support/admin.js';
import { FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const newPlayers = async () => [await service.register(), await service.register()];

it.each([
  ['red', 'red', [3, 0]],
  ['green', 'green', [0, 3]],
  ['draw', null, [1, 1]],
])('an adjudication for %s counts in the ranking, once', async (verdict, winner, points) => {
  const players = await newPlayers();
  const { id } = await service.play(...players, [1, 2], { clock: { initialSeconds: 600 } });

  const game = await service.admin.adjudicate(id, verdict, { idempotencyKey: id });

  expect([game.status, game.rated, game.result]).toEqual([
    'finished',
    true,
    { winner, reason: 'adjudication', line: [] },
  ]);
  expect(await service.admin.adjudicate(id, verdict, { idempotencyKey: id })).toEqual(game);
  expect(await service.anyone.game(id)).toEqual(withoutEvents(game));
  const { items } = await service.anyone.ranking();
  expect(players.map(({ id }) => items.find(({ player }) => player.id === id).points)).toEqual(points);
});

it('a waiting, a live and a computer’s game can be cancelled, and count for nothing', async () => {
  const [ola, jan] = await newPlayers();
  const games = [
    await ola.createGame(),
    await service.play(ola, jan, [1, 2, 1]),
    await ola.createGame({ computer: 'easy' }),
  ];

  for (const { id } of games) {
    await service.admin.cancelGame(id);
    expect(await ola.game(id)).toMatchObject({
      status: 'cancelled',
      result: null,
      message: 'An admin cancelled the game.',
    });
  }
  expect((await service.anyone.ranking()).items.map(({ player }) => player.id)).not.toContain(ola.id);
});

it('a quick match that was cancelled pairs nobody', async () => {
  const [ola, jan] = await newPlayers();
  await service.admin.cancelGame((await ola.quickMatch({ waitSeconds: 60 })).id);

  expect((await jan.quickMatch()).status).toBe('waiting');
});

it('neither ends a game that is over, and only a game with two players has a winner', async () => {
  const [ola, jan] = await newPlayers();
  const [over, waiting] = [await service.play(ola, jan, FIRST_WINS), await ola.createGame()];

  expect([
    await refusal(service.admin.adjudicate(over.id, 'green')),
    await refusal(service.admin.cancelGame(over.id)),
    await refusal(service.admin.adjudicate(waiting.id, 'red')),
    await refusal(service.admin.adjudicate(waiting.id, 'Ola')),
    await refusal(service.admin.cancelGame(ola.id)),
  ]).toEqual([
    '409 game-over',
    '409 game-over',
    '409 game-not-started',
    '400 invalid-request',
    '404 game-not-found',
  ]);
});

it('all of that verifies, and comes out the same after a rebuild', async () => {
  const read = async () => [await service.anyone.games(), (await service.anyone.ranking()).items];
  const before = await read();

  for (const name of ['games', 'rankings']) await rebuilt(service.admin, name);

  expect(await read()).toEqual(before);
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});
