import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ALWAYS, CHESS, groupHelpers, now } from '../support/groups.js';
import { ADMIN_TOKEN, allPages, refusal, startService } from '../support/service.js';

let admin, anyone, request, registerBot, url;
let groupOf, idsIn, players;

const record = async (first, second, winner = 'first', more = {}) =>
  (
    await request('POST /v1/admin/games', {
      as: { token: ADMIN_TOKEN },
      body: { first: first.id, second: second.id, winner, ...more },
    })
  ).body;
const pointsIn = async (filter) => (await anyone.ranking(filter)).items.map(({ points }) => points);

beforeAll(async () => {
  const service = await startService();
  ({ admin, anyone, request, registerBot, url } = service);
  ({ groupOf, idsIn, players } = groupHelpers(service));
});

describe('a group’s ranking', () => {
  it('has the club’s figures for its members, with any filter and after any correction', async () => {
    const [a, b, c, outsider, twin, gone] = await players(6);
    const group = await groupOf(a, b, twin, gone);
    const games = [];
    for (const [index, pair] of [
      [a, b],
      [outsider, a],
      [twin, b],
      [c, twin],
      [b, c],
      [gone, a],
      [outsider, c],
    ].entries())
      games.push(
        await record(...pair, index % 3 ? 'first' : 'draw', {
          playedAt: `2025-01-0${9 - index}`,
          columns: 7 + (index % 2),
        }),
      );
    const { position } = await admin.head();
    await admin.voidGame(games[1].id, 'mistake');
    await admin.merge(twin.id, c.id);
    await admin.erase(gone.id);
    await admin.suspend(b.id);

    for (const moment of [{}, { position }]) {
      const members = [a, b, moment.position ? twin : c].map(({ id }) => id);
      for (const filter of [
        {},
        { sort: 'rating' },
        { board: '8x6x4' },
        { from: '2025-01-06', to: '2025-01-08' },
        { provisional: false },
        { players: 'bots' },
      ]) {
        const club = await anyone.ranking({ ...filter, ...moment });
        const own = await anyone.ranking({ ...filter, ...moment, group });
        const expected = club.items.filter(({ player }) => members.includes(player.id));

        expect(own.items.map(({ rank, ...row }) => row)).toEqual(expected.map(({ rank, ...row }) => row));
        expect(own.total).toBe(expected.length);
      }
    }
    expect((await anyone.ranking({ group })).items).toMatchObject([
      { rank: 1, points: 4 },
      { rank: 1, points: 4 },
      { rank: 3, points: 1 },
    ]);
  });

  it('has the members of its time, and quotes a position that gives them for ever', async () => {
    const [stays, leaves, joins] = await players(3);
    await record(stays, leaves);
    await record(joins, leaves, 'draw');
    const beforeGroup = await now();
    const group = await groupOf(stays, leaves);
    const lastYear = await now();
    await admin.addMembers(group, [joins.id]);
    await admin.removeMember(group, leaves.id);
    const today = await anyone.ranking({ group, asOf: await now() });

    expect(today.items.map(({ player }) => player.id)).toEqual([stays.id, joins.id]);
    expect(await idsIn({ group })).toEqual([stays.id, joins.id]);
    await admin.removeMember(group, stays.id);
    await admin.deleteGroup(group);

    expect(await anyone.ranking({ group, position: today.position })).toEqual(today);
    for (const past of [{ asOf: lastYear }, { to: lastYear }, { asOf: beforeGroup }, { to: beforeGroup }])
      expect(await idsIn({ group, ...past })).toEqual([stays.id, leaves.id]);
    for (const filter of [
      { group },
      { group, to: ALWAYS.to },
      { group: '7b' },
      { group: randomUUID(), position: 1 },
    ])
      expect(await refusal(anyone.ranking(filter))).toBe('404 group-not-found');
  });

  it('quotes no position while its first members are still to come', async () => {
    const [a, b] = await players(2);
    await record(a, b);
    const { position } = await admin.head();
    const group = await groupOf();

    expect(await anyone.ranking({ group, position })).toEqual({ items: [], next: null, total: 0 });
    await admin.addMembers(group, [a.id]);
    expect(await anyone.ranking({ group, position })).toMatchObject({ total: 1, position });
  });

  it('is named on its page, and printed by the command for an id or a name', async () => {
    const [a, b] = await players(2);
    await record(a, b);
    const { id } = await admin.createGroup({ name: 'Class 7B', players: [b.id] });
    const run = (group) =>
      command(['ranking', '--url', url, '--json', '--group', group], {
        FOURFOLD_DATA_DIR: temporaryDirectory(),
      }).ended;

    expect((await request(`GET /v1/rankings?group=${id}&format=html`)).body).toContain('Class 7B');
    for (const group of [id, 'class 7b']) expect(JSON.parse((await run(group)).stdout).total).toBe(1);
    expect(await run('7C')).toMatchObject({ code: 1, stderr: expect.stringContaining('Class 7B') });
  });
});

it('narrows games and stats to those in which a member played', async () => {
  const [member, twin, left, x, y] = await players(5);
  const group = await groupOf(member, left);
  const games = [await record(member, x), await record(y, twin), await record(left, x), await record(x, y)];
  await admin.merge(twin.id, member.id);
  const to = await now();
  await admin.removeMember(group, left.id);
  const listed = async (filter) =>
    (await allPages((page) => anyone.games({ group, ...filter, ...page }), 1)).flat();

  expect((await listed()).map(({ id }) => id)).toEqual([games[1].id, games[0].id]);
  expect(await listed({ finishedTo: to })).toHaveLength(3);
  expect(await listed({ player: x.id })).toHaveLength(1);
  expect((await request(`GET /v1/games?group=${group}&format=csv`)).body.trim().split('\n')).toHaveLength(3);
  expect((await anyone.games({ group: await groupOf() })).items).toEqual([]);
  expect((await anyone.report({ group })).days).toMatchObject([{ games: 2, activePlayers: 1 }]);
  expect((await anyone.report({ group, to })).days).toMatchObject([{ games: 3, activePlayers: 2 }]);
});

it('enters a group in a tournament, and passes over those who are suspended', async () => {
  const [a, b, suspended, late] = await players(4);
  const group = await groupOf(a, b, suspended);
  await admin.suspend(suspended.id);
  const { id } = await admin.createTournament({ name: 'Cup', format: 'swiss', venue: 'board' });
  const entered = await admin.enterGroup(id, group, { idempotencyKey: 'class' });

  await admin.addMembers(group, [late.id]);
  expect(await admin.enterGroup(id, group, { idempotencyKey: 'class' })).toEqual(entered);
  expect((await anyone.standings(id)).items.map(({ player }) => player.id).sort()).toEqual(
    [a.id, b.id].sort(),
  );
  expect(await refusal(admin.enterGroup(id, randomUUID()))).toBe('404 group-not-found');
  for (const body of [{}, { group, players: [a.id] }])
    expect(
      await request(`POST /v1/admin/tournaments/${id}/entries`, { as: { token: ADMIN_TOKEN }, body }),
    ).toMatchObject({ status: 400 });
});

describe('a season', () => {
  it('counts by its own points, also halves, and keeps its group when that is deleted', async () => {
    const [drawer, winner, other] = await players(3);
    for (const opponent of [other, other, winner]) await record(drawer, opponent, 'draw');
    await record(winner, other);
    await record(drawer, other, 'draw');
    const group = await groupOf(drawer, winner);
    const made = await admin.createSeason({ name: 'Chess', ...ALWAYS, points: CHESS, group });
    const season = made.id;

    expect(made).toMatchObject({ points: CHESS, group });
    expect(await pointsIn({ group })).toEqual([4, 4]);
    expect(await pointsIn({ season, group: await groupOf(winner, other) })).toEqual([1.5]);
    await admin.deleteGroup(group);
    expect(await pointsIn({ season })).toEqual([2, 1.5]);
    expect((await request(`GET /v1/rankings?season=${season}&format=csv&dialect=semicolon`)).body).toContain(
      ';1,5;2;',
    );
    expect((await request(`GET /v1/rankings?season=${season}&format=text`)).body).toMatch(/ 2 +1\.5 +2 /);

    const club = { season: (await admin.createSeason({ name: 'All', ...ALWAYS, points: CHESS })).id };
    const { items } = await anyone.ranking(club);
    expect(items.find(({ player }) => player.id === winner.id).points).toBe(1.5);
    expect((await allPages((page) => anyone.ranking({ ...club, ...page }), 1)).flat()).toEqual(items);
  });

  it('refuses points that are no halves or are out of order, and a group that is not there', async () => {
    for (const points of [
      { ...CHESS, draw: 0.3 },
      { ...CHESS, loss: -1 },
      { ...CHESS, draw: 2 },
      { win: 2 },
      [],
      3,
    ])
      expect(await refusal(admin.createSeason({ name: 'No', ...ALWAYS, points }))).toBe(
        '400 invalid-request',
      );
    expect(await refusal(admin.createSeason({ name: 'No', ...ALWAYS, group: randomUUID() }))).toBe(
      '404 group-not-found',
    );
  });
});

it('ranks groups against each other by mean points a member', async () => {
  const [a, b, c, idle, outsider] = await players(5);
  const year = await groupOf(a, b, c, idle);
  const [small, large] = [await groupOf(a), await groupOf(b, c, idle, await registerBot())];
  await record(a, outsider, 'draw');
  await record(b, c);
  await record(b, outsider, 'draw');
  const table = await anyone.groupRanking({ group: year, asOf: await now() });

  expect(table.items.map(({ group, ...row }) => ({ id: group.id, ...row }))).toEqual([
    { rank: 1, id: large, members: 3, points: 4, meanPoints: 4 / 3, played: 3 },
    { rank: 2, id: year, members: 4, points: 5, meanPoints: 1.25, played: 4 },
    { rank: 3, id: small, members: 1, points: 1, meanPoints: 1, played: 1 },
  ]);
  expect((await allPages((page) => anyone.groupRanking(page), 1)).flat()).toEqual(
    (await anyone.groupRanking()).items,
  );
  expect((await request(`GET /v1/rankings/groups?group=${year}&format=csv`)).body).toContain(
    ',3,4,1.3333,3\r\n',
  );
  expect((await request(`GET /v1/rankings/groups?group=${year}&format=text`)).body).toMatch(
    / 1 +1\.33 +4 +3 +3 /,
  );

  await groupOf(b);
  await admin.deleteGroup(small);
  const again = await anyone.groupRanking({ group: year, position: table.position });
  expect(again.items).toEqual(table.items.with(2, { ...table.items[2], group: { id: small, name: null } }));
  expect((await anyone.groupRanking({ group: year })).items.map(({ group }) => group.id)).not.toContain(
    small,
  );
});

it('ranks last year’s groups for last year, and today’s for a time when there were none', async () => {
  const [a, b] = await players(2);
  await record(a, b, 'first', { playedAt: '2020-03-02' });
  const year = await groupOf(a, b);
  const [stays, leaves] = [await groupOf(a), await groupOf(b)];
  const lastYear = await now();
  const table = await anyone.groupRanking({ group: year, to: lastYear });
  const made = await groupOf(a);
  await admin.deleteGroup(leaves);
  const idsUpTo = async (to) =>
    (await anyone.groupRanking({ group: year, to })).items.map(({ group }) => group.id);

  expect(table.items.map(({ group }) => group.id)).toEqual([stays, year, leaves]);
  expect(await idsUpTo(lastYear)).toEqual([stays, year, leaves]);
  for (const to of ['2021-01-01', ALWAYS.to]) expect(await idsUpTo(to)).toEqual([stays, made, year]);
});

it('leaves a log that verifies', async () => {
  expect((await verified(admin)).findings).toEqual([]);
});
