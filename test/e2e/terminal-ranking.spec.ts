import { beforeAll, expect, it } from '@jest/globals';
import { command } from '../support/command.js';
import { playAt } from '../support/dated-games.js';
import { seedPlayers } from '../support/seed-games.js';
import { startService } from '../support/service.js';

const tz = 'Europe/Warsaw';
let service, lastGame;

beforeAll(async () => {
  service = await (
    await startService()
  ).restart(async (store) => {
    const players = await seedPlayers(store, 2);
    for (const time of ['12T23:50', '13T00:20', '13T00:45'])
      lastGame = await playAt(store.writer, `2026-03-${time}+01:00`, players);
  });
}, 60_000);

const run = (...args) => command([...args, '--url', service.url], {}).ended;
const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
const points = async (...flags) => (await json('ranking', ...flags)).items.map((standing) => standing.points);

it('reads times in UTC, unless it is given a zone', async () => {
  expect(await points('--to', '2026-03-13')).toEqual([9, 0]);
  expect(await points('--to', '2026-03-13', '--tz', tz)).toEqual([3, 0]);
  expect((await run('replay', lastGame, '--at', '2026-03-13 00:30')).code).toBe(0);
  expect((await run('replay', lastGame, '--at', '2026-03-13 00:30', '--tz', tz)).code).toBe(1);
  expect(await run('ranking', '--tz', 'Mars')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('time zone'),
  });
});

it('looks back, and prints the position that gives the same table', async () => {
  const then = await run('ranking', '--as-of', '2026-03-13 00:30', '--tz', tz);
  const [, position] = /use --position (\d+)\.\n$/.exec(then.stdout);

  expect(await run('ranking', '--position', position)).toEqual(then);
  expect(await json('ranking', '--position', position)).toMatchObject({
    items: [{ points: 6 }, { points: 0 }],
    position: Number(position),
  });
  expect(await json('ranking', '--position', '0')).toEqual({ items: [], total: 0, position: 0 });
  expect(Object.keys(await json('ranking'))).toEqual(['items', 'total']);
  expect((await run('ranking', '--position', position, '--as-of', '2026-03-13')).code).toBe(2);
});

it('takes a season by id or by name, unless the name is not one season’s', async () => {
  const season = { name: 'Late March', from: '2026-03-13', to: '2026-04-01', tz };
  const { id } = await service.admin.createSeason(season);

  expect([await points('--season', id), await points('--season', 'late march')]).toEqual([
    [6, 0],
    [6, 0],
  ]);
  await service.admin.createSeason(season);
  for (const [name, refusal] of [
    ['Late March', 'Several seasons'],
    ['April', 'No season'],
  ])
    expect(await run('ranking', '--season', name)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^${refusal}[^]*${id}`)),
    });
});

it('leaves out provisional ratings on request', async () => {
  expect((await run('ranking', '--established')).stdout).toBe(
    'Nobody with an established rating is ranked here.\n',
  );
});
