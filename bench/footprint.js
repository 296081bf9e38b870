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

async function measure(start) {
  const first = await start();
  const firstPeak = await first.stop();
  const [startUps] = await takeTurns([start], ROUNDS, async () => {
    const { startUpMs, stop } = await start();
    await stop();
    return startUpMs;
  });

  const server = await start();
  const idle = await whileIdle(server);
  const clients = await connectClients(server.url, 64);
  const rate = async (count) => {
    const [rounds] = await takeTurns([server], ROUNDS, (_, round) =>
      playRound(server, clients.slice(0, count), SECONDS, round),
    );
    return whole(median(rounds.map((round) => round.rate)));
  };

  return {
    'moves/s, 64 clients': await rate(64),
    'moves/s, 1 client': await rate(1),
    'first start, ms': whole(first.startUpMs),
    'later starts, ms': whole(median(startUps)),
    'peak MB, first start': whole(firstPeak),
    'peak MB, under load': whole(await server.stop()),
    'MB while idle': whole(idle.residentMb),
    'CPU while idle, %': idle.percent.toFixed(2),
  };
}

await withPostgres(async (postgres) => {
  const databaseUrl = await createDatabase(postgres);
  const environment = { ...FOURFOLD.environment, FOURFOLD_DATA_DIR: temporaryFolder() };

  const onPostgres = await measure(() => startProcess(FOURFOLD, databaseUrl));
  const embedded = await measure(() => startProcess({ ...FOURFOLD, environment }));
  console.log(
    table(
      ['', 'Postgres', 'embedded'],
      Object.keys(embedded).map((name) => [name, onPostgres[name], embedded[name]]),
    ),
  );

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
