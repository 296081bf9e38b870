import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, allPages, refusal, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

const ADMIN = { token: ADMIN_TOKEN };

let service, ola, jan, eva;

beforeAll(async () => {
  service = await startService();
  [ola, jan, eva] = [
    await service.register('Ola'),
    await service.register('Jan'),
    await service.register('Eva'),
  ];
});

/** Those of the queries under which the game is listed. */
async function listing({ id }, as, queries) {
  const found = [];
  for (const query of queries) {
    const { status, body } = await service.request(`GET /v1/games?${query}`, { as });
    expect(status).toBe(200);
    if (JSON.stringify(body).includes(id)) found.push(query);
  }
  return found;
}

const heardOf = ({ id }, { updates }) =>
  updates.filter(({ game }) => game.id === id).map(({ event }) => event?.type);

it('an unlisted game is listed only to its creator, until it begins', async () => {
  const queries = ['', 'player=Ola', 'voided=false', 'format=csv', 'player=Ola&format=text'];
  const game = await ola.createGame({ unlisted: true });

  expect(game).toMatchObject({ unlisted: true, events: [{ data: { unlisted: true } }] });
  for (const stranger of [undefined, eva, ADMIN])
    expect(await listing(game, stranger, [...queries, 'status=waiting'])).toEqual([]);
  expect(await listing(game, ola, queries)).toEqual(queries);

  expect(await jan.joinGame(game.id)).not.toHaveProperty('unlisted');
  expect(await listing(game, undefined, queries)).toEqual(queries);
  await jan.abortGame(game.id);
  expect(await listing(game, undefined, queries)).toEqual(queries);
});

it('one that never began stays unlisted, also after a rebuild, but its creator and the audit have it', async () => {
  const queries = ['', 'status=cancelled', 'player=Ola', 'finishedFrom=2020-01-01'];
  const game = await ola.createGame({ unlisted: true });
  await ola.cancelGame(game.id);

  await service.admin.rebuild('games');
  await eventually(async () => {
    const { body } = await service.request('GET /v1/admin/projections', { as: ADMIN });
    expect(JSON.stringify(body)).not.toMatch('rebuilding');
  });

  expect(await listing(game, eva, queries)).toEqual([]);
  expect(await listing(game, ola, queries)).toEqual(queries);
  for (const [path, as] of [
    ['/v1/me/export', ola],
    [`/v1/admin/players/${ola.id}/export`, ADMIN],
    ['/v1/admin/events', ADMIN],
  ])
    expect(JSON.stringify((await service.request(`GET ${path}`, { as })).body)).toContain(game.id);
  const kinds = [];
  for await (const { kind } of service.admin.verify()) kinds.push(kind);
  expect(kinds.filter((kind) => kind !== 'progress')).toEqual(['verdict']);
});

it('the player who is invited to one has it in their list and their stream', async () => {
  const queries = ['player=Jan', 'player=Ola&opponent=Jan', 'status=waiting'];
  const game = await ola.createGame({ unlisted: true, opponent: 'Jan' });
  const own = await listen(jan, (client) => client.watchMyGames());

  expect(await listing(game, jan, queries)).toEqual(queries);
  expect(await listing(game, eva, queries)).toEqual([]);
  await eventually(() => expect(heardOf(game, own)).toHaveLength(1));
});

it('the lobby hears of one only as it begins, live or resumed', async () => {
  const live = await listen(eva, (client) => client.watchLobby());
  const own = await listen(ola, (client) => client.watchMyGames());
  const [dropped, begun] = [
    await ola.createGame({ unlisted: true }),
    await ola.createGame({ unlisted: true }),
  ];
  await ola.cancelGame(dropped.id);
  await jan.joinGame(begun.id);
  const resumed = await listen(eva, (client) => client.watchLobby({ after: '0' }));

  for (const lobby of [live, resumed]) {
    await eventually(() => expect(heardOf(begun, lobby)).toEqual(['PlayerJoined']));
    expect(heardOf(dropped, lobby)).toEqual([]);
  }
  await eventually(() => expect(heardOf(dropped, own).at(-1)).toBe('GameCancelled'));
});

it('neither a quick match nor a cursor leads to one', async () => {
  const { id } = await ola.createGame({ unlisted: true });

  expect(await eva.quickMatch()).toMatchObject({ status: 'waiting', players: { red: { name: 'Eva' } } });
  const pages = await allPages((page) => eva.games({ ...page, status: 'waiting' }), 1);
  expect(pages.map((games) => games.map((game) => game.id === id))).toEqual([[false]]);
});

it('a retry cannot differ in it', async () => {
  await ola.createGame({ idempotencyKey: 'once' });

  expect(await refusal(ola.createGame({ idempotencyKey: 'once', unlisted: false }))).toBe('accepted');
  expect(await refusal(ola.createGame({ idempotencyKey: 'once', unlisted: true }))).toMatch(/idempotency/);
});
