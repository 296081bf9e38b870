// See docs/performance.md for the method.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { createFullStore } from './full-store.js';
import {
  CLI,
  createDatabase,
  FOURFOLD,
  queryOne,
  runNode,
  startProcess,
  temporaryFolder,
  withPostgres,
} from './machine.js';
import { median, medianMs, table, whole } from './report.js';

const { values: flags } = parseArgs({
  options: { events: { type: 'string', default: '1000000' }, rounds: { type: 'string', default: '3' } },
});
const [largest, rounds] = [Number(flags.events), Number(flags.rounds)];
if (!(largest >= 10_000 && rounds >= 1))
  throw new Error('--events takes a number from 10000, and --rounds one from 1.');

const backup = join(temporaryFolder(), 'export.ndjson');

/** The whole run of the `fourfold` command, its start included. */
async function timed(args, environment) {
  const start = performance.now();
  const megabytes = await runNode([CLI, ...args], { ...FOURFOLD.environment, ...environment }).ended();
  return { seconds: (performance.now() - start) / 1000, megabytes };
}

/** Each gets a server of its own, so that the peak of memory is its own too. */
async function onServer(databaseUrl, ...args) {
  const server = await startProcess(FOURFOLD, databaseUrl);
  const { seconds, megabytes } = await timed(args, { FOURFOLD_URL: server.url });
  while (await queryOne(databaseUrl, `SELECT FROM checkpoints WHERE state <> 'live'`)) await sleep(200);
  return { seconds, megabytes: Math.max(megabytes, await server.stop()) };
}

async function searches(databaseUrl, events) {
  const server = await startProcess(FOURFOLD, databaseUrl);
  const admin = new FourfoldClient(server).asAdmin(FOURFOLD.environment.FOURFOLD_ADMIN_TOKEN);
  const {
    items: [{ stream, actor, at }],
  } = await admin.events({ after: Math.round(events * 0.9), type: 'DiscDropped', limit: 1 });

  const rows = [];
  for (const [name, filter] of Object.entries({
    stream: { stream },
    actor: { actor },
    'rare type': { type: 'GameDrawn' },
    time: { from: at },
  })) {
    rows.push([name, (await medianMs(() => admin.events(filter), 100)).toFixed(1)]);
  }
  await server.stop();
  return rows;
}

await withPostgres(async (postgres) => {
  for (const size of [largest / 10, largest]) {
    const url = await createFullStore(postgres, size);
    const events = Number((await queryOne(url, 'SELECT max(position) FROM events')).max);

    const rows = [];
    for (const [name, run] of Object.entries({
      export: () => onServer(url, 'export', backup),
      'rebuild games': () => onServer(url, 'rebuild', 'games'),
      'rebuild rankings': () => onServer(url, 'rebuild', 'rankings'),
      verify: () => onServer(url, 'verify'),
      import: async () => timed(['import', backup], { DATABASE_URL: await createDatabase(postgres) }),
    })) {
      const results = [];
      while (results.length < (name === 'import' ? 1 : rounds)) results.push(await run());
      const rates = results.map(({ seconds }) => events / seconds);
      rows.push([
        name,
        whole(median(rates)),
        `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`,
        whole(Math.max(...results.map(({ megabytes }) => megabytes))),
      ]);
    }
    console.log(table([`${whole(events)} events`, 'events/s', 'range', 'peak MB'], rows));
    console.log(table(['search by', 'ms'], await searches(url, events)));
  }
});
