// See docs/performance.md for the method.

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { FourfoldClient } from '../dist/libs/client/src/index.js';
import { LATEST_RELEASE } from '../test/support/releases.js';
import { writeGames } from './games-file.js';
import {
  createDatabase,
  FOURFOLD,
  runNode,
  startProcess,
  temporaryFolder,
  untilProjected,
  withPostgres,
} from './machine.js';
import { median, table } from './report.js';
import { buildsAgainst } from './rival-build.js';
import { enterBots } from './round-robin.js';

const { values: flags } = parseArgs({
  options: {
    against: { type: 'string', default: LATEST_RELEASE },
    database: { type: 'string', multiple: true, default: ['embedded', 'postgres'] },
    games: { type: 'string', default: '10000' },
    rounds: { type: 'string', default: '1' },
  },
});
const [games, rounds] = [Number(flags.games), Number(flags.rounds)];
if (!(games >= 100 && rounds >= 1))
  throw new Error('--games takes a number from 100, and --rounds one from 1.');

/** Seconds, by what was waited for. */
async function measure({ command: [program] }, newStore, sheets) {
  const seconds = {};
  async function timed(name, work) {
    const start = performance.now();
    await work();
    seconds[name] = (performance.now() - start) / 1000;
  }
  const environment = {
    ...FOURFOLD.environment,
    FOURFOLD_SIGNING_KEY: 'x'.repeat(32),
    ...(await newStore()),
  };
  const server = await startProcess(
    { ...FOURFOLD, command: [program, 'serve'], environment },
    environment.DATABASE_URL,
  );
  const service = new FourfoldClient({ url: server.url, retries: Infinity });
  const run = (...args) => runNode([program, ...args], { ...environment, FOURFOLD_URL: server.url }).ended();
  const record = (sheet) => run('record', sheet, '--enrol').then(() => untilProjected(server.url));
  const backup = join(temporaryFolder(), 'export.ndjson');

  await record(sheets[0]);
  await timed('record', () => record(sheets[1]));
  await timed('export', () => run('export', backup));
  await timed('first checkpoint', () => service.checkpoint());
  await timed('verify', () => run('verify'));
  await timed('rebuild rankings', () => run('rebuild', 'rankings'));
  const [{ games: counted }] = (await service.boards()).items;
  if (counted !== games + Math.floor(games / 10)) throw new Error(`Only ${counted} games are counted.`);

  await untilProjected(server.url);
  await timed('round robin', await enterBots(service, service.asAdmin(environment.FOURFOLD_ADMIN_TOKEN)));
  await server.stop();

  const empty = await newStore();
  await timed('import', () =>
    runNode([program, 'import', backup], { ...FOURFOLD.environment, ...empty }).ended(),
  );
  return seconds;
}

await withPostgres(async (postgres) => {
  const builds = buildsAgainst(flags.against);
  const sheets = [writeGames(Math.floor(games / 10), 2024), writeGames(games)];

  for (const database of flags.database) {
    const newStore = async () => ({
      FOURFOLD_DATA_DIR: temporaryFolder(),
      DATABASE_URL: database === 'postgres' ? await createDatabase(postgres) : undefined,
    });
    const results = builds.map(() => []);
    for (let round = 0; round < rounds; round++)
      for (const [side, build] of builds.entries())
        results[side].push(await measure(build, newStore, sheets));

    const rows = Object.keys(results[0][0]).map((name) => {
      const [ours, theirs] = results.map((side) => median(side.map((seconds) => seconds[name])));
      return [name, ours.toFixed(1), theirs.toFixed(1), (ours / theirs).toFixed(2)];
    });
    console.log(table([`Seconds, ${database}`, ...builds.map(({ name }) => name), 'ratio'], rows));
  }
});
