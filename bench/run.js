// See docs/performance.md for the method.

import { randomBytes } from 'node:crypto';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { findPostgres, startPostgres } from '../test/support/local-postgres.js';
import { CONTENDERS, startProcess } from './contenders.js';
import { connectClient, playUntil } from './load.js';
import { percentile, report } from './report.js';

const CLIENT_COUNTS = [64, 1];

const { values: flags } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, seconds: { type: 'string', default: '5' } },
});
const [rounds, seconds] = [Number(flags.rounds), Number(flags.seconds)];
if (!(Number.isInteger(rounds) && rounds >= 1 && seconds > 0))
  throw new Error('--rounds and --seconds take numbers from 1.');

const cleanUps = [];

async function queryOne(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows[0];
}

async function openPostgres() {
  if (process.env.BENCH_DATABASE_URL) return process.env.BENCH_DATABASE_URL;
  const folder = findPostgres();
  if (!folder) throw new Error('Install Postgres 15 or later, or set BENCH_DATABASE_URL.');

  const { url, stop } = await startPostgres(folder);
  cleanUps.push(stop);
  return url;
}

async function describeMachine(postgres) {
  const { version, fsync, commit } = await queryOne(
    postgres,
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
            current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit`,
  );
  if (fsync !== 'on' || commit !== 'on') throw new Error('fsync and synchronous_commit must be on.');
  return `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}, Postgres ${version}`;
}

async function enter(contender, postgres) {
  const name = `fourfold_bench_${randomBytes(6).toString('hex')}`;
  const databaseUrl = Object.assign(new URL(postgres), { pathname: name }).href;
  await queryOne(postgres, `CREATE DATABASE ${name}`);
  cleanUps.push(() => queryOne(postgres, `DROP DATABASE ${name} WITH (FORCE)`));

  const { url, stop } = await startProcess(contender, databaseUrl);
  cleanUps.push(stop);
  const clients = await Promise.all(
    Array.from({ length: Math.max(...CLIENT_COUNTS) }, () => connectClient(url)),
  );
  cleanUps.push(() => Promise.all(clients.map((client) => client.close())));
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

try {
  const postgres = await openPostgres();
  console.log(`${await describeMachine(postgres)}. Medians of ${rounds} rounds of ${seconds} s.`);

  const contenders = [];
  for (const contender of CONTENDERS) contenders.push(await enter(contender, postgres));
  for (const clientCount of CLIENT_COUNTS)
    console.log(report(clientCount, await compare(contenders, clientCount)));

  for (const contender of contenders.filter(({ storedMoves }) => storedMoves)) await requireStored(contender);
  console.log('\nEvery acknowledged move is in its log.');
} finally {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
}
