import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { countSearches } from '../support/metrics.js';
import { ADMIN_TOKEN, FIRST_WINS, startService } from '../support/service.js';

/** The first player begins in the middle and never lets the win go, so the second never has a result to keep. */
const CAREFUL_WINS = [4, 1, 4, 1, 4, 1, 4];
/** The first player gives the win away at once, and later does not block. */
const CARELESS_LOSES = [1, 4, 1, 4, 7, 4, 7, 4];

let service;

beforeAll(async () => {
  service = await startService();
});

const ask = (player, query = '', as = { token: ADMIN_TOKEN }, { request } = service) =>
  request(`GET /v1/admin/players/${encodeURIComponent(player)}/fair-play${query}`, { as });
const fairPlay = async (player, query) => (await ask(player.id, query)).body;
const twoPlayers = async ({ register } = service) => [await register(), await register()];
const ref = ({ id, name }) => ({ id, name });
const idsIn = ({ games }) => games.map(({ gameId }) => gameId);

it('tells a careful player from a careless one', async () => {
  const [careful, careless] = await twoPlayers();
  const games = [
    await service.play(careful, careless, CAREFUL_WINS),
    await service.play(careless, careful, CARELESS_LOSES),
  ];
  await service.admin.voidGame(games[1].id, 'cheating');
  const row = ({ id, finishedAt }, opponent, outcome, voided, criticalMoves, kept) => ({
    gameId: id,
    opponent: ref(opponent),
    outcome,
    voided,
    finishedAt,
    criticalMoves,
    kept,
    medianThinkingMs: expect.any(Number),
  });

  expect((await ask(careful.name)).body).toEqual({
    player: ref(careful),
    criticalMoves: 5,
    kept: 5,
    keptRate: 1,
    thinkingMs: expect.any(Object),
    pending: 0,
    games: [row(games[1], careless, 'win', true, 1, 1), row(games[0], careless, 'win', false, 4, 4)],
  });
  expect(await fairPlay(careless)).toMatchObject({
    keptRate: 0,
    games: [row(games[1], careful, 'loss', true, 1, 0), row(games[0], careful, 'loss', false, 0, 0)],
  });
});

it('measures thinking as the audit does, across an offer of a draw', async () => {
  const [ola, jan] = await twoPlayers();
  const { id } = await service.play(ola, jan, [1, 2, 1, 2], { color: 'green' });
  await service.request(`POST /v1/games/${id}/draw`, { as: jan, body: { action: 'offer' } });
  for (const [index, column] of [1, 2, 3, 3, 1].entries()) await [ola, jan][index % 2].dropDisc(id, column);
  const { items } = await service.admin.audit(id);
  const [, lowerQuartile, median, upperQuartile] = items
    .filter(({ type, actor }) => type === 'DiscDropped' && actor === ola.id)
    .map(({ thinkingMs }) => thinkingMs)
    .sort((a, b) => a - b);

  expect(items.map(({ type }) => type)).toContain('DrawOffered');
  expect(await fairPlay(ola)).toMatchObject({
    thinkingMs: { lowerQuartile, median, upperQuartile },
    games: [{ medianThinkingMs: median }],
  });
});

it('has nothing to say of a player with no games', async () => {
  const ola = await service.register();

  expect(await fairPlay(ola)).toEqual({
    player: ref(ola),
    criticalMoves: 0,
    kept: 0,
    keptRate: null,
    thinkingMs: null,
    pending: 0,
    games: [],
  });
});

it('takes the latest games, from either seat', async () => {
  const [ola, jan] = await twoPlayers();
  await service.play(ola, jan, FIRST_WINS);
  const [second, third] = [
    await service.play(jan, ola, FIRST_WINS),
    await service.play(ola, jan, FIRST_WINS),
  ];

  expect(idsIn(await fairPlay(ola, '?games=2'))).toEqual([third.id, second.id]);
});

it('leaves out other boards, the computer, unfinished games, and those with no move of theirs', async () => {
  const [ola, jan] = await twoPlayers();
  const counted = await service.play(ola, jan, FIRST_WINS);
  for (const board of [{ columns: 8 }, { rows: 7 }, { connect: 5 }])
    await ola.resign((await service.play(ola, jan, [1, 2], board)).id);
  await service.play(ola, jan, [1, 2]);
  const onlyJanMoved = await ola.resign((await service.play(jan, ola, [4])).id);
  const { id } = await ola.createGame({ computer: 'easy' });
  await ola.dropDisc(id, 4);
  await eventually(async () => expect((await ola.game(id)).moves).toHaveLength(2));
  await ola.resign(id);

  expect(idsIn(await fairPlay(ola, '?games=1'))).toEqual([counted.id]);
  expect(idsIn(await fairPlay(jan))).toEqual([onlyJanMoved.id, counted.id]);
});

it('names no erased player, though their game was judged before', async () => {
  const [ola, jan] = await twoPlayers();
  await service.play(ola, jan, FIRST_WINS);
  await fairPlay(ola);

  await service.request(`DELETE /v1/admin/players/${jan.id}`, { as: { token: ADMIN_TOKEN } });

  expect((await fairPlay(ola)).games).toMatchObject([{ opponent: { id: jan.id, name: null } }]);
  expect((await fairPlay(jan)).player).toEqual({ id: jan.id, name: null });
});

it('judges a game once for a player, however many ask', async () => {
  const [ola, jan] = await twoPlayers();
  await service.play(ola, jan, FIRST_WINS);
  const searches = await countSearches(service, 'count');

  const [first, second] = await Promise.all([fairPlay(ola), fairPlay(ola)]);

  expect([second, await fairPlay(ola)]).toEqual([first, first]);
  expect(await searches()).toBe(1);
});

it('answers with what it has when the node stops', async () => {
  const node = await startService();
  const [ola, jan] = await twoPlayers(node);
  for (let game = 0; game < 10; game++)
    await ola.resign((await node.play(ola, jan, [1, 7, 1, 7, 2, 6, 7, 1, 1 + (game % 7)])).id);
  const searches = await countSearches(node, 'count');
  const asking = ask(ola.id, '', undefined, node);
  await eventually(async () => expect(await searches()).toBeGreaterThan(0));

  await node.stop();

  const { pending, games } = (await asking).body;
  expect(pending).toBeGreaterThan(0);
  expect(pending + games.length).toBe(10);
});

it('refuses an unknown player, a number out of range, and all but the admin', async () => {
  const ola = await service.register();
  const replies = [
    await ask('Nobody'),
    ...(await Promise.all(['0', '51', '1.5', 'all'].map((games) => ask(ola.id, `?games=${games}`)))),
    await ask(ola.id, '', ola),
    await ask(ola.id, '', null),
  ];

  expect(replies.map(({ body }) => body.code)).toEqual([
    'player-not-found',
    ...Array(4).fill('invalid-request'),
    'forbidden',
    'unauthenticated',
  ]);
});
