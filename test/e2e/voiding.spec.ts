import { beforeAll, expect, it } from '@jest/globals';
import { rebuilt } from '../support/admin.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';

let service, admin, anyone;

beforeAll(async () => {
  service = await startService();
  ({ admin, anyone } = service);
});

const newPlayers = async () => [await service.register(), await service.register()];
const standingsOf = async (...players) =>
  (await anyone.ranking()).items
    .filter(({ player }) => players.some(({ id }) => id === player.id))
    .map(({ points, played, wins, draws, losses }) => ({ points, played, wins, draws, losses }));

it('takes a game out of the ranking and keeps its history, until that is undone', async () => {
  const [ola, jan] = await newPlayers();
  await service.play(ola, jan, [1, 2], { columns: 2, rows: 1 });
  const without = await standingsOf(ola, jan);
  const game = await service.play(ola, jan, FIRST_WINS);
  const withIt = await standingsOf(ola, jan);

  const voided = await admin.voidGame(game.id, 'cheating');

  expect(voided).toEqual({
    ...game,
    version: game.version + 1,
    voided: true,
    message: expect.stringContaining('voided'),
    events: [
      {
        version: game.version + 1,
        type: 'GameVoided',
        data: { reason: 'cheating' },
        at: expect.any(String),
        message: expect.stringContaining('voided'),
      },
    ],
  });
  expect(await ola.game(game.id)).toEqual(withoutEvents(voided));
  expect(await ola.replay(game.id, { move: 7 })).toEqual(withoutEvents(game));
  expect(await standingsOf(ola, jan)).toEqual(without);

  expect(await admin.unvoidGame(game.id)).toEqual({
    ...game,
    version: game.version + 2,
    events: [
      {
        version: game.version + 2,
        type: 'GameUnvoided',
        data: {},
        at: expect.any(String),
        message: expect.any(String),
      },
    ],
  });
  expect(await standingsOf(ola, jan)).toEqual(withIt);
});

it('rates everybody as if the game had not been played', async () => {
  const [ola, jan, eva] = [...(await newPlayers()), await service.register()];
  const ratings = () =>
    Promise.all([ola, jan, eva].map(async ({ id }) => (await anyone.playerStats(id)).rating));
  const { id } = await service.play(ola, jan, FIRST_WINS);
  await service.play(ola, eva, FIRST_WINS);
  const [, , ofEva] = await ratings();

  await admin.voidGame(id, 'collusion');

  // Ola is left with a first win against a newcomer. Eva lost to a newcomer too.
  expect(await ratings()).toEqual([1662.3, 1500, 1337.7]);
  expect(ofEva).toBeGreaterThan(1337.7);
});

it('unranks players whose only game it was', async () => {
  const { total } = await anyone.ranking();
  const players = await newPlayers();

  await admin.voidGame((await service.play(...players, FIRST_WINS)).id, 'collusion');

  expect([await standingsOf(...players), (await anyone.ranking()).total]).toEqual([[], total]);
});

it('changes no ranking for an unrated game', async () => {
  const before = await anyone.ranking();
  const { id } = await service.play(...(await newPlayers()), FIRST_WINS, { rated: false });

  await admin.voidGame(id, 'mistake');
  await admin.unvoidGame(id);

  expect(await anyone.ranking()).toEqual(before);
});

it('appends one event, however many ask', async () => {
  const { id } = await service.play(...(await newPlayers()), FIRST_WINS);
  const { position } = await admin.head();

  // With no keys, each of which would be remembered by a receipt.
  const ask = () =>
    service.request(`POST /v1/admin/games/${id}/void`, {
      as: { token: ADMIN_TOKEN },
      body: { reason: 'other' },
    });
  const replies = (await Promise.all(Array.from({ length: 10 }, ask))).map(({ body }) => body);

  expect(replies.map(({ voided, events }) => `${voided} ${events.length}`).sort()).toEqual([
    ...Array(9).fill('true 0'),
    'true 1',
  ]);
  expect((await admin.head()).position).toBe(position + 1);
});

it('is not done again by a late retry', async () => {
  const { id } = await service.play(...(await newPlayers()), FIRST_WINS);
  const first = await admin.voidGame(id, 'other', { idempotencyKey: id });
  await admin.unvoidGame(id);

  expect(await admin.voidGame(id, 'other', { idempotencyKey: id })).toEqual(first);
  expect((await anyone.game(id)).voided).toBe(false);
});

it('is refused without a result, a known reason, or the admin token', async () => {
  const [ola, jan] = await newPlayers();
  const { id } = await service.play(ola, jan);

  const attempts = [
    admin.voidGame(id, 'other'),
    admin.voidGame(id, 'Jan is rude'),
    anyone.asAdmin(ola.token).voidGame(id, 'other'),
    admin.unvoidGame(ola.id),
  ];

  expect(await Promise.all(attempts.map(refusal))).toEqual([
    '409 game-not-finished',
    '400 invalid-request',
    '403 forbidden',
    '404 game-not-found',
  ]);
});

it('leaves the same ranking after a rebuild', async () => {
  const players = await newPlayers();
  await admin.voidGame((await service.play(...players, FIRST_WINS)).id, 'other');
  await service.play(...players, FIRST_WINS);
  const before = await anyone.ranking();

  await rebuilt(admin, 'rankings');

  expect(await anyone.ranking()).toEqual(before);
});
