import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { setTimeout as sleep } from 'node:timers/promises';
import { rebuilt, verified } from '../support/admin.js';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { allPages, FIRST_WINS, refusal, startService } from '../support/service.js';
import { sized } from '../support/sized.js';

cleanUpAfterEachTest();

const GAMES = [
  { columns: [1, 2], settings: { columns: 2, rows: 1 } },
  { columns: [1, 2, 1], settings: { columns: 2, rows: 2 } },
  { columns: [1, 2, 1], settings: { columns: 2, rows: 2, rated: false } },
  { columns: [1, 3, 3, 2], settings: { columns: 3, rows: 3, connect: 2 } },
];

const step = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      seats: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2, maxLength: 2 }),
      game: fc.constantFrom(...GAMES),
    }),
  },
  { weight: 5, arbitrary: fc.record({ toggle: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ suspend: fc.nat(3) }) },
);

/** Each step of a club's life. After each it notes every live ranking, with the head and the time. */
async function live(service, steps) {
  const { admin, anyone } = service;
  const players = [];
  while (players.length < 4) players.push(await service.register());
  const [games, moments] = [[], []];
  // So that two ratings are established, and a void can make them provisional again.
  while (games.length < 14)
    games.push(await service.play(players[0], players[1], GAMES[0].columns, GAMES[0].settings));
  const filters = [
    {},
    { sort: 'rating', provisional: false },
    { sort: 'rating', board: '2x2x2' },
    { sort: 'wins', from: new Date(Date.now() + 300).toISOString() },
    { board: '3x3x2', from: '2020-01-01', around: players[0].id, limit: 2 },
  ];

  async function note() {
    const rankings = await Promise.all(filters.map((filter) => anyone.ranking(filter)));
    await sleep(3);
    moments.push({ position: (await admin.head()).position, asOf: new Date().toISOString(), rankings });
    await sleep(3);
  }

  await note();
  for (const { seats, game, toggle, suspend } of steps) {
    if (seats)
      games.push(await service.play(players[seats[0]], players[seats[1]], game.columns, game.settings));
    else if (suspend !== undefined) {
      await admin.suspend(players[suspend].id);
      await note();
      await admin.reinstate(players[suspend].id);
    } else if (games.length > 0) {
      const { id, voided } = games[toggle % games.length];
      games[toggle % games.length] = await (voided ? admin.unvoidGame(id) : admin.voidGame(id, 'other'));
    }
    await note();
  }
  return { filters, moments };
}

async function expectHistory({ anyone }, { filters, moments }) {
  let position = 0;
  for (const [index, moment] of moments.entries()) {
    const read = (when) => Promise.all(filters.map((filter) => anyone.ranking({ ...filter, ...when })));
    const at = (expected) => moment.rankings.map((ranking) => ({ ...ranking, position: expected }));

    // Only the last event of a step can change a ranking.
    for (; index > 0 && position < moment.position; position++)
      expect(await anyone.ranking({ position })).toEqual({ ...moments[index - 1].rankings[0], position });
    position = moment.position;
    expect(await read({ position })).toEqual(at(position));
    expect(await read({ asOf: moment.asOf })).toEqual(at(expect.any(Number)));
  }
}

it('the ranking at every position, and at every time, is what the live one was then, also after a rebuild', async () => {
  let established = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 25 }), async (steps) => {
      const service = await startService();
      const history = await live(service, steps);
      established += history.moments[0].rankings[1].total;

      await expectHistory(service, history);
      await rebuilt(service.admin, 'rankings');
      await expectHistory(service, history);
      expect((await verified(service.admin)).findings).toEqual([]);
      await service.stop();
    }),
    { numRuns: sized(1, 2), endOnFailure: true },
  );
  expect(established).toBeGreaterThan(0);
}, 300_000);

it('a past ranking follows names and erasures, and nothing else', async () => {
  const { admin, anyone, register, play, request } = await startService();
  const [ola, jan, ewa] = [await register(), await register(), await register()];
  const won = await play(ola, jan, FIRST_WINS);
  await play(jan, ewa, FIRST_WINS);
  const then = await anyone.ranking({ asOf: '2999-01-01', sort: 'rating' });
  const { position } = then;
  const read = async () =>
    (await allPages((page) => anyone.ranking({ position, sort: 'rating', ...page }), 1)).flat();

  await play(ewa, ola, FIRST_WINS);
  await admin.voidGame(won.id, 'mistake');
  await admin.suspend(ewa.id);
  expect(await read()).toEqual(then.items);
  expect((await anyone.ranking({ around: ewa.id, limit: 1 })).items).toMatchObject([{ suspended: true }]);
  expect((await request('GET /v1/rankings?format=text')).body).toContain(`${ewa.name} (suspended)`);
  expect((await request(`GET /v1/rankings?format=csv&position=${position}`)).body).toContain('1662.3');
  expect((await request(`GET /v1/rankings?format=text&asOf=2020-01-01`)).body).toContain('position=0');

  await jan.rename('Janek');
  await admin.erase(ola.id);
  expect(await read()).toEqual([
    { ...then.items[1], rank: 1, player: { id: jan.id, name: 'Janek' } },
    { ...then.items[2], rank: 2 },
  ]);
});

it('is empty before the first game, and refuses a position that has not come, or two moments', async () => {
  const { admin, anyone, register, play } = await startService();
  await play(await register(), await register(), FIRST_WINS);
  const { position } = await admin.head();

  expect(await anyone.ranking({ asOf: '2020-01-01' })).toEqual({
    items: [],
    next: null,
    total: 0,
    position: 0,
  });
  for (const when of [
    { position: position + 1 },
    { position: -1 },
    { position, asOf: '2020-01-01' },
    { asOf: 'yesterday' },
  ])
    expect(await refusal(anyone.ranking(when))).toBe('400 invalid-request');
});

it('the ranking of a moment ago has the results that were being stored at that moment', async () => {
  const { anyone, register, play } = await startService();
  const [ola, jan] = [await register(), await register()];
  const games = [];
  while (games.length < 40) games.push(await play(ola, jan, [4, 4]));

  const asked = await Promise.all(
    games.map(async ({ id }, index) => {
      await sleep(2 * index);
      const asOf = Date.now();
      return [asOf, (await Promise.all([anyone.ranking({ asOf }), jan.resign(id)]))[0]];
    }),
  );

  for (const [asOf, ranking] of asked) expect(await anyone.ranking({ asOf })).toEqual(ranking);
});
