// See docs/performance.md for the method.

import { parseArgs } from 'node:util';
import { CONTENDERS } from './contenders.js';
import { connectClient, playUntil } from './load.js';
import { atEnd, createDatabase, queryOne, startProcess, withPostgres } from './machine.js';
import { percentile, report } from './report.js';

const CLIENT_COUNTS = [64, 1];

const { values: flags } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, seconds: { type: 'string', default: '5' } },
});
const [rounds, seconds] = [Number(flags.rounds), Number(flags.seconds)];
if (!(Number.isInteger(rounds) && rounds >= 1 && seconds > 0))
  throw new Error('--rounds and --seconds take numbers from 1.');

async function enter(contender, postgres) {
  const databaseUrl = await createDatabase(postgres);
  const { url } = await startProcess(contender, databaseUrl);
  const clients = await Promise.all(
    Array.from({ length: Math.max(...CLIENT_COUNTS) }, () => connectClient(url)),
  );
  atEnd(() => Promise.all(clients.map((client) => client.close())));
  return { ...contender, url, databaseUrl, clients, acknowledged: 0 };
}

/** The seeds depend on the round alone, so every contender is sent the same games. */
async function measure(contender, clientCount, round) {
  const latencies = [];
  const start = performance.now();
  const clients = contender.clients.slice(0, clientCount);
  await Promise.all(
    clients.map((client, index) =>
      playUntil(start + seconds * 1000, client, 1 + round * 1000 + index, latencies),
    ),
  );
  await contender.settle?.(contender.url);
  const elapsed = (performance.now() - start) / 1000;

  contender.acknowledged += latencies.length;
  return {
    rate: latencies.length / elapsed,
    p50: percentile(latencies, 0.5),
    p99: percentile(latencies, 0.99),
  };
}

/** Round 0 only warms up. Each round begins with another contender. */
async function compare(contenders, clientCount) {
  const results = Object.fromEntries(contenders.map(({ name }) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const contender = contenders[(round + turn) % contenders.length];
      const result = await measure(contender, clientCount, round);
      if (round > 0) results[contender.name].push(result);
    }
  }
  return results;
}

async function requireStored({ name, databaseUrl, storedMoves, acknowledged }) {
  const { count } = await queryOne(databaseUrl, storedMoves);
  if (Number(count) !== acknowledged)
    throw new Error(`${name} acknowledged ${acknowledged} moves, and stored ${count}.`);
}

await withPostgres(async (postgres) => {
  console.log(`Medians of ${rounds} rounds of ${seconds} s.`);

  const contenders = [];
  for (const contender of CONTENDERS) contenders.push(await enter(contender, postgres));
  for (const clientCount of CLIENT_COUNTS)
    console.log(report(clientCount, await compare(contenders, clientCount)));

  for (const contender of contenders.filter(({ storedMoves }) => storedMoves)) await requireStored(contender);
  console.log('\nEvery acknowledged move is in its log.');
});
