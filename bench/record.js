// See docs/performance.md for the method.

import { parseArgs } from 'node:util';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { playBeside } from './bystander.js';
import { writeGames } from './games-file.js';
import {
  CLI,
  FOURFOLD,
  runNode,
  startProcess,
  temporaryFolder,
  untilProjected,
  withPostgres,
} from './machine.js';
import { median, percentile, table, whole } from './report.js';

const { values: flags } = parseArgs({ options: { games: { type: 'string', default: '100000' } } });
const largest = Number(flags.games);
if (!(largest >= 100)) throw new Error('--games takes a number from 100.');

async function measure(count) {
  const file = writeGames(count);
  const environment = {
    ...FOURFOLD.environment,
    FOURFOLD_RATE_LIMIT: 'on',
    FOURFOLD_DATA_DIR: temporaryFolder(),
  };
  const server = await startProcess({ ...FOURFOLD, environment });
  const service = new FourfoldClient(server);

  async function record() {
    const start = performance.now();
    const megabytes = await runNode([CLI, 'record', file, '--enrol'], {
      ...environment,
      FOURFOLD_URL: server.url,
    }).ended();
    await untilProjected(server.url);
    return { seconds: (performance.now() - start) / 1000, megabytes };
  }
  const stopPlaying = await playBeside(service, 200);
  const first = await record();
  const moves = (await stopPlaying()).map(({ ms }) => ms);
  const again = await record();

  const [{ games }] = (await service.boards()).items;
  if (games !== count) throw new Error(`${games} games are counted, of ${count}.`);
  await server.stop();
  return { count, first, again, moves };
}

await withPostgres(async () => {
  const results = [await measure(largest / 10), await measure(largest)];
  const rows = results.map(({ count, first, again, moves }) => [
    whole(count),
    first.seconds.toFixed(1),
    again.seconds.toFixed(1),
    whole(first.megabytes),
    whole(median(moves)),
    whole(percentile(moves, 0.99)),
  ]);
  console.log(table(['games', 'seconds', 'again', 'command MB', 'move p50 ms', 'move p99 ms'], rows));
  console.log(
    `Ten times the games take ${(results[1].first.seconds / results[0].first.seconds).toFixed(1)} times as long.`,
  );
});
