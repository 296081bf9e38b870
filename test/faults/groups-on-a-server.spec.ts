import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { caughtUp, verified } from '../support/admin.js';
import { runSql } from '../support/databases.js';
import { fromRoot } from '../support/processes.js';
import { startService } from '../support/service.js';

const ALWAYS = { from: '2020-01-01', to: '2100-01-01' };
const CHESS = { win: 1, draw: 0.5, loss: 0 };

let admin, anyone, register, location;

const players = (count) => Promise.all(Array.from({ length: count }, () => register()));
const groupOf = async (...members) =>
  (await admin.createGroup({ name: randomUUID(), players: members.map(({ id }) => id) })).id;
const draw = (first, second) => admin.recordGame({ first: first.id, second: second.id, winner: 'draw' });
const idsIn = async (filter) => (await anyone.ranking(filter)).items.map(({ player }) => player.id);
const now = async () => sleep(20, await sleep(20).then(() => new Date().toISOString()));

beforeAll(async () => {
  ({ admin, anyone, register, location } = await startService());
});

describe('SQL', () => {
  it('gives each season the table of the API, by the manual’s query', async () => {
    const [stays, leaves, joins, twin, survivor, gone] = await players(6);
    for (const player of [leaves, joins, twin, gone]) await draw(stays, player);
    await admin.recordGame({ first: stays.id, second: joins.id, winner: 'second', columns: 8 });
    const beforeGroup = await now();
    const group = await groupOf(stays, leaves, twin, gone);
    await admin.addMembers(group, [joins.id]);
    const lastYear = await now();
    await admin.removeMember(group, leaves.id);
    await admin.merge(twin.id, survivor.id);
    await admin.erase(gone.id);
    for (const to of [beforeGroup, lastYear, ALWAYS.to])
      await admin.createSeason({ name: to, ...ALWAYS, to, points: CHESS, group });
    await admin.createSeason({ name: 'Plain', ...ALWAYS, board: '8x6x4' });
    await anyone.ranking();
    await caughtUp(admin);

    const query = readFileSync(fromRoot('examples/sql/seasons.sql'), 'utf8');
    const rows = await runSql(location.url, query);
    for (const { id } of (await anyone.seasons()).items) {
      const { items } = await anyone.ranking({ season: id });
      expect(items).not.toEqual([]);
      expect(
        rows
          .filter(({ season_id }) => season_id === id)
          .map((row) => [Number(row.rank), row.player_id, Number(row.points)]),
      ).toEqual(items.map(({ rank, player, points }) => [rank, player.id, points]));
    }
  });
});

describe('two nodes', () => {
  it('give a name to one group, and each sees the other’s changes of members at once', async () => {
    const other = await startService({ location });
    for (const name of Array.from({ length: 20 }, (_, index) => `Year ${index}`)) {
      const racing = await Promise.allSettled([admin, other.admin].map((node) => node.createGroup({ name })));
      expect(racing.map(({ reason }) => reason?.code).sort()).toEqual(['name-taken', undefined]);
    }

    const [a, b] = await players(2);
    await admin.recordGame({ first: a.id, second: b.id, winner: 'first' });
    const group = await groupOf(a);
    expect(await idsIn({ group })).toEqual([a.id]);
    await other.admin.addMembers(group, [b.id]);
    expect(await idsIn({ group })).toEqual([a.id, b.id]);
  });
});

it('leaves a log that verifies', async () => {
  expect((await verified(admin)).findings).toEqual([]);
});
