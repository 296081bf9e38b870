// See docs/performance.md for the method.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { flood } from '../test/support/flood.js';
import { writeLongGames } from '../test/support/long-games.js';
import { playBeside } from './bystander.js';
import { createFullStore, fillStore } from './full-store.js';
import { CLI, FOURFOLD, runNode, startProcess, temporaryFolder, withPostgres } from './machine.js';
import { median, percentile, table, whole } from './report.js';

/** Some 6,000 games. */
const EVENTS = 145_000;
const [USUAL_MS, FLOOD_MS, PAUSE_MS] = [3000, 5000, 10];

const instant = (index) => new Date(Date.parse('2020-01-01') + index).toISOString();

const reading = (count, pathOf, reads) => async (url) => (await flood(url, { count, pathOf, reads })).hangUp;

async function openGames(url) {
  const service = new FourfoldClient({ url, retries: 0 });
  const stranger = service.withToken((await service.register('Stranger')).token);
  let [asked, isOver] = [0, false];
  const opening = Array.from({ length: 8 }, async () => {
    while (!isOver && asked++ < 10_000)
      await stranger
        .createGame({ computer: 'hard', computerFirst: true, columns: 9, rows: 7 })
        .catch((error) => ['too-many-games', 'rate-limited'].includes(error.code) || Promise.reject(error));
  });
  return () => ((isOver = true), Promise.all(opening));
}

/** It is timed from its first request, since the command reads the whole file before that. */
async function checkSheet(url, environment) {
  const file = join(temporaryFolder(), 'games.csv');
  await writeLongGames(file, 200_000);
  const { child } = runNode([CLI, 'record', file, '--enrol', '--dry-run'], {
    ...environment,
    FOURFOLD_URL: url,
  });
  while (!(await (await fetch(`${url}/metrics`)).text()).includes('/v1/admin/games/batch')) {
    if (child.exitCode !== null || child.signalCode) throw new Error('The dry run has ended early.');
    await sleep(500);
  }
  return () => child.kill();
}

/** Each begins a flood, and resolves with what ends it. */
const FLOODS = {
  '300 reports of a century': reading(300, () => '/v1/stats?from=1927-01-01&to=2027-01-01'),
  '2,600 rankings of new periods': reading(2600, (index) => `/v1/rankings?from=${instant(index)}`),
  '600 CSVs, unread': reading(
    600,
    () => '/v1/games?format=csv',
    () => false,
  ),
  '10,000 streams': reading(10_000, () => '/v1/stream'),
  '2,000 scrapes': reading(2000, () => '/metrics'),
  'A dry run of 200,000 games': checkSheet,
  '10,000 games with the computer': openGames,
};

async function measureOn(name, settings, databaseUrl) {
  const environment = {
    ...FOURFOLD.environment,
    ...settings,
    FOURFOLD_RATE_LIMIT: 'on',
    NODE_OPTIONS: '--max-old-space-size=512',
    LOG_LEVEL: 'error',
  };
  const { url, usage, stop } = await startProcess({ ...FOURFOLD, environment }, databaseUrl);
  const service = new FourfoldClient({ url, retries: 0 });
  const dashboard = service.withToken((await service.register('Dashboard')).token);
  const stopPlaying = await playBeside(service, PAUSE_MS);

  const spans = [];
  for (const [use, begin] of Object.entries(FLOODS).filter(([use]) => use.match(process.argv[2] ?? ''))) {
    await sleep(2000 + USUAL_MS);
    const start = performance.now();
    const end = await begin(url, environment);
    const begunAt = begin === checkSheet ? performance.now() : start;
    await sleep(FLOOD_MS);
    const askedAt = performance.now();
    await dashboard.ranking({ from: instant(-1 - spans.length) });
    const rankingMs = performance.now() - askedAt;
    spans.push({ use, start, begunAt, until: askedAt, rankingMs, residentMb: (await usage()).residentMb });
    await end();
  }
  const moves = await stopPlaying();
  await stop();

  const between = (from, to) => moves.filter(({ start }) => start >= from && start < to).map(({ ms }) => ms);
  return spans.map(({ use, start, begunAt, until, rankingMs, residentMb }) => {
    const [usual, beside] = [median(between(start - USUAL_MS, start)), between(begunAt, until)];
    const times = [usual, median(beside), median(beside) / usual].map((figure) => figure.toFixed(1));
    return [`${name}: ${use}`, ...times, ...[percentile(beside, 0.99), rankingMs, residentMb].map(whole)];
  });
}

await withPostgres(async (postgres) => {
  const rows = await measureOn('Postgres', {}, await createFullStore(postgres, EVENTS));
  const directory = temporaryFolder();
  await fillStore({ directory }, EVENTS);
  rows.push(...(await measureOn('Embedded', { FOURFOLD_DATA_DIR: directory })));
  const headings = [
    'A bystander’s move',
    'usual ms',
    'beside it ms',
    'ratio',
    'p99 ms',
    'a ranking ms',
    'MB',
  ];
  console.log(table(headings, rows));
});
