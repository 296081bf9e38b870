import { beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { caughtUp, verified } from '../support/admin.js';
import { runSql } from '../support/databases.js';
import { ALWAYS, CHESS, groupHelpers, now } from '../support/groups.js';
import { fromRoot } from '../support/processes.js';
import { startService } from '../support/service.js';

let admin, anyone, location;
let groupOf, idsIn, players;

const draw = (first, second) => admin.recordGame({ first: first.id, second: second.id, winner: 'draw' });

beforeAll(async () => {
  const service = await startService();
  ({ admin, anyone, location } = service);
  ({ groupOf, idsIn, players } = groupHelpers(service));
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
