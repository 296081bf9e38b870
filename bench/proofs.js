// See docs/performance.md for the method.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { playBeside } from './bystander.js';
import { fillStore } from './full-store.js';
import {
  CLI,
  createDatabase,
  FOURFOLD,
  runNode,
  startProcess,
  temporaryFolder,
  withPostgres,
} from './machine.js';
import { median, percentile, table, whole } from './report.js';

const { values: flags } = parseArgs({ options: { events: { type: 'string', default: '1000000' } } });
const events = Number(flags.events);
if (!(events >= 10_000)) throw new Error('--events takes a number from 10000.');

const [GAMES, AT_REST_MS] = [100, 10_000];

async function timed(work) {
  const start = performance.now();
  return { result: await work(), start, ms: performance.now() - start };
}

async function measure(location) {
  await fillStore(location, events);
  const environment = {
    ...FOURFOLD.environment,
    FOURFOLD_SIGNING_KEY: 'x'.repeat(32),
    FOURFOLD_DATA_DIR: location.directory,
  };
  const server = await startProcess({ ...FOURFOLD, environment }, location.url);
  const service = new FourfoldClient({ url: server.url, retries: Infinity });
  const admin = service.asAdmin(environment.FOURFOLD_ADMIN_TOKEN);

  const stopPlaying = await playBeside(service, 20);
  await sleep(AT_REST_MS);
  const making = await timed(() => service.checkpoint());
  const moves = await stopPlaying();
  const between = (from, to) => moves.filter(({ start }) => start >= from && start < to).map(({ ms }) => ms);
  const [atRest, meanwhile] = [
    between(making.start - AT_REST_MS / 2, making.start),
    between(making.start, making.start + making.ms),
  ];

  const proofs = [];
  while (proofs.length < GAMES) {
    const after = Math.floor((proofs.length * events) / GAMES);
    const [{ stream }] = (await admin.events({ after, type: 'GameWon', limit: 1 })).items;
    proofs.push(await timed(() => service.proof(stream.slice('game-'.length))));
  }
  const file = join(temporaryFolder(), 'proof.json');
  writeFileSync(file, JSON.stringify(proofs.at(-1).result));
  await runNode([CLI, 'check-proof', file, '--key', await service.checkpointKey()], {}).ended();
  await server.stop();

  const spread = (times) =>
    [median(times), percentile(times, 0.99), Math.max(...times)].map((ms) => ms.toFixed(1)).join(' / ');
  return [whole(making.ms / 1000), spread(proofs.map(({ ms }) => ms)), spread(atRest), spread(meanwhile)];
}

await withPostgres(async (postgres) => {
  const rows = [
    ['Postgres', ...(await measure({ url: await createDatabase(postgres) }))],
    ['Embedded', ...(await measure({ directory: temporaryFolder() }))],
  ];
  console.log('Times in ms are the median, p99 and the longest.');
  console.log(
    table(
      [`${whole(events)} events`, 'making the tree, s', 'a proof', 'a move at rest', 'a move meanwhile'],
      rows,
    ),
  );
});
