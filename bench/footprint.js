// See docs/performance.md for the method.
import { setTimeout as sleep } from 'node:timers/promises';
import { LATEST_RELEASE } from '../test/support/releases.js';
import { connectClients, playRound, takeTurns } from './load.js';
import { createDatabase, FOURFOLD, startProcess, temporaryFolder, withPostgres } from './machine.js';
import { median, table, whole } from './report.js';
import { buildsAgainst } from './rival-build.js';

const ROUNDS = 3;
const SECONDS = 5;
const IDLE_SECONDS = 30;

/** Of one core. V8 goes on compiling and collecting for a while after a start. */
async function whileIdle({ usage }) {
  await sleep(IDLE_SECONDS * 1000);
  const before = await usage();
  await sleep(IDLE_SECONDS * 1000);
  const { cpuMs, residentMb } = await usage();
  return { percent: (cpuMs - before.cpuMs) / (IDLE_SECONDS * 10), residentMb };
}

/** A row for each measure, with a figure for each way to start. They take turns, and their first start is not counted. */
async function measure(starts) {
  const startUps = await takeTurns(starts, ROUNDS, async (start) => {
    const { startUpMs, stop } = await start();
    await stop();
    return startUpMs;
  });

  const servers = await Promise.all(starts.map((start) => start()));
  const idle = await Promise.all(servers.map(whileIdle));
  for (const server of servers) server.clients = await connectClients(server.url, 64);
  const rates = (count) =>
    takeTurns(servers, ROUNDS, async (server, round) => {
      const { rate } = await playRound(server, server.clients.slice(0, count), SECONDS, round);
      return rate;
    });
  const medians = (sides) => sides.map((figures) => whole(median(figures)));

  return [
    ['moves/s, 64 clients', ...medians(await rates(64))],
    ['moves/s, 1 client', ...medians(await rates(1))],
    ['later starts, ms', ...medians(startUps)],
    ['peak MB, under load', ...(await Promise.all(servers.map(({ stop }) => stop().then(whole))))],
    ['MB while idle', ...idle.map(({ residentMb }) => whole(residentMb))],
    ['CPU while idle, %', ...idle.map(({ percent }) => percent.toFixed(2))],
  ];
}

await withPostgres(async (postgres) => {
  const databaseUrl = await createDatabase(postgres);
  const environment = { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: temporaryFolder() };

  const rows = await measure([
    () => startProcess(FOURFOLD, databaseUrl),
    () => startProcess({ ...FOURFOLD, environment }),
  ]);
  console.log(table(['', 'Postgres', 'embedded'], rows));

  const builds = buildsAgainst(LATEST_RELEASE);
  const starts = await takeTurns(builds, ROUNDS, async (build) => {
    const { startUpMs, stop } = await startProcess({
      ...build,
      environment: { ...environment, FOURFOLD_DATA_DIR: temporaryFolder() },
    });
    return [startUpMs, await stop()];
  });
  const row = ({ name }, index) => [
    name,
    ...[0, 1].map((figure) => whole(median(starts[index].map((start) => start[figure])))),
  ];
  console.log(table(['First start, embedded', 'ms', 'peak MB'], builds.map(row)));
});
