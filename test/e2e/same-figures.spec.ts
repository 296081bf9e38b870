import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { caughtUp } from '../support/admin.js';
import { tableIn } from '../support/embedded-page.js';
import { fromRoot } from '../support/processes.js';
import { startService } from '../support/service.js';

const SEASONS_SQL = readFileSync(fromRoot('examples/sql/seasons.sql'), 'utf8').replace(/;\n$/, '');

const GROUP_SQL = `
  SELECT rank() OVER (ORDER BY points DESC), name, points, played, wins, draws, losses, rating
    FROM reporting.standings
   WHERE player_id IN (SELECT player_id FROM reporting.group_members WHERE group_id = $1 AND left_at IS NULL)
   ORDER BY rank, player_id`;

const SEASON_SQL = `
  SELECT ranked.rank, ranked.name, ranked.points, count(*) AS played,
         count(*) FILTER (WHERE outcome = 'win') AS wins, count(*) FILTER (WHERE outcome = 'draw') AS draws,
         count(*) FILTER (WHERE outcome = 'loss') AS losses, (array_agg(rating ORDER BY sequence DESC))[1] AS rating
    FROM (${SEASONS_SQL}) AS ranked
    JOIN reporting.seasons USING (season_id)
    JOIN reporting.player_results USING (player_id)
   WHERE season_id = $1 AND finished_at >= starts_at AND finished_at < ends_at
   GROUP BY ranked.rank, player_id, ranked.name, ranked.points
   ORDER BY ranked.rank, player_id`;

const FIGURES = ['points', 'played', 'wins', 'draws', 'losses', 'rating'];

const lineOf = (row) => [
  Number(row.rank),
  row.name,
  ...FIGURES.map((name) => Number(Number(row[name]).toFixed(1))),
];

const lowerCased = (row) =>
  Object.fromEntries(Object.entries(row).map(([key, cell]) => [key.toLowerCase(), cell]));

let service;

async function inSql(sql, id) {
  await caughtUp(service.admin);
  let rows;
  service = await service.restart(async ({ database }) => (rows = await database.query(sql, [id])));
  return rows.map(lineOf);
}

/** Resolves with what the page says that it is a table of. */
async function expectInEachFormat(query, lines) {
  const read = async (format) => (await service.request(`GET /v1/rankings?${query}&format=${format}`)).body;
  const page = tableIn(await read('html'));
  expect({
    json: (await read('json')).items.map((row) => lineOf({ ...row, name: row.player.name })),
    csv: parse(await read('csv'), { columns: true, bom: true }).map(lineOf),
    html: page.rows.map((row) => lineOf({ ...lowerCased(row), name: row.Player })),
  }).toEqual({ json: lines, csv: lines, html: lines });
  return page.about;
}

const record = (day, first, second, winner) =>
  service.admin.recordGame({ first, second, winner, playedAt: `2026-${day}T12:00Z` });

it('JSON, CSV, HTML and SQL have the same figures for a group, a season and a past position', async () => {
  service = await startService();
  for (const name of ['Ola', 'Jan', 'Ewa', 'Tom']) await service.register(name);
  const { id: group } = await service.admin.createGroup({ name: '<7b>', players: ['Ola', 'Jan', 'Ewa'] });
  const { id: season } = await service.admin.createSeason({
    name: 'Spring',
    from: '2026-03-01',
    to: '2026-06-01',
    points: { win: 1, draw: 0.5, loss: 0 },
    group,
  });
  await record('02-01', 'Ewa', 'Tom', 'first');
  const mistake = await record('03-02', 'Ola', 'Tom', 'first');
  for (const opponent of ['Tom', 'Ola', 'Tom', 'Ewa']) await record('03-03', 'Jan', opponent, 'draw');
  const { position } = await service.anyone.ranking({ group, asOf: '2999-01-01' });
  const then = { group: await inSql(GROUP_SQL, group), season: await inSql(SEASON_SQL, season) };

  await service.admin.voidGame(mistake.id, 'mistake');
  await record('04-01', 'Ewa', 'Ola', 'first');
  await service.admin.removeMember(group, 'Jan');
  const now = { group: await inSql(GROUP_SQL, group), season: await inSql(SEASON_SQL, season) };

  const pointsIn = (lines) => lines.map((line) => line.slice(0, 3).join(' ')).join(', ');
  expect([then.group, then.season, now.group, now.season].map(pointsIn)).toEqual([
    '1 Ola 4, 1 Jan 4, 1 Ewa 4',
    '1 Jan 2, 2 Ola 1.5, 3 Ewa 0.5',
    '1 Ewa 7, 2 Ola 1',
    '1 Jan 2, 2 Ewa 1.5, 3 Ola 0.5',
  ]);
  expect(await expectInEachFormat(`group=${group}`, now.group)).toBe('<7b> · By points · All time');
  expect(await expectInEachFormat(`season=${season}`, now.season)).toBe(
    'Spring · <7b> · By points · Win 1, draw 0.5, loss 0 · 1 March 2026 to 31 May 2026 (UTC)',
  );
  await expectInEachFormat(`group=${group}&position=${position}`, then.group);
  await expectInEachFormat(`season=${season}&position=${position}`, then.season);

  await service.admin.deleteGroup(group);
  expect(await expectInEachFormat(`season=${season}`, now.season)).toMatch(/^Spring · A deleted group · /);
}, 60_000);
