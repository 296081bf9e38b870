// See docs/performance.md for the method.

import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { playBeside } from './bystander.js';
import { fillStore } from './full-store.js';
import { CLI, FOURFOLD, runNode, startProcess, temporaryFolder, withPostgres } from './machine.js';
import { median, percentile, table, whole } from './report.js';

const { values: flags } = parseArgs({ options: { events: { type: 'string', default: '1000000' } } });
const largest = Number(flags.events);
if (!(largest >= 10_000)) throw new Error('--events takes a number from 10000.');

const USUAL_MS = 10_000;

async function timed(work) {
  const from = performance.now();
  const result = await work();
  return { from, to: performance.now(), result };
}

async function measure(events) {
  const directory = temporaryFolder();
  await fillStore({ directory }, events);
  const environment = { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: directory, FOURFOLD_BACKUPS_KEPT: '7' };
  const server = await startProcess({ ...FOURFOLD, environment });
  const client = new FourfoldClient({ url: server.url, timeoutMs: 3_600_000 });
  const admin = client.asAdmin(environment.FOURFOLD_ADMIN_TOKEN);
  // The start makes one by itself.
  while ((await admin.backups()).items.length === 0) await sleep(500);

  const stopPlaying = await playBeside(client, 20);
  const usual = await timed(() => sleep(USUAL_MS));
  const backup = await timed(() => admin.makeBackup());
  const moves = await stopPlaying();
  const megabytes = await server.stop();
  const restore = await timed(() => runNode([CLI, 'restore'], environment).ended());

  const during = ({ from, to }) =>
    moves.filter(({ start }) => start >= from && start < to).map(({ ms }) => ms);
  const seconds = ({ from, to }) => ((to - from) / 1000).toFixed(1);
  return [
    whole(backup.result.head.position),
    seconds(backup),
    whole(backup.result.bytes / 1e6),
    median(during(usual)).toFixed(1),
    (median(during(backup)) / median(during(usual))).toFixed(2),
    percentile(during(backup), 0.99).toFixed(1),
    whole(megabytes),
    seconds(restore),
  ];
}

await withPostgres(async () => {
  const rows = [await measure(largest / 10), await measure(largest)];
  console.log(
    table(
      ['Events', 'backup s', 'file MB', 'usual move ms', 'times that', 'p99 ms', 'peak MB', 'restore s'],
      rows,
    ),
  );
});
