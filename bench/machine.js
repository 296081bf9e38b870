// What the benchmarks run on: a Postgres, its databases, and server processes. All are gone at the end.

import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { findPostgres, startPostgres } from '../test/support/local-postgres.js';
import { runSql } from '../test/support/run-sql.js';

export const CLI = '../dist/apps/cli/src/main.js';

export const FOURFOLD = {
  name: 'Fourfold',
  command: [CLI, 'serve'],
  environment: {
    PORT: '0',
    FOURFOLD_RATE_LIMIT: 'off',
    FOURFOLD_BACKUPS_KEPT: '0',
    FOURFOLD_ADMIN_TOKEN: randomBytes(16).toString('hex'),
  },
};

const cleanUps = [];

export const atEnd = (cleanUp) => cleanUps.push(cleanUp);

export async function withPostgres(benchmark) {
  try {
    const postgres = await openPostgres();
    console.log(await describe(postgres));
    // An error in a callback must not leave the servers running either.
    await Promise.race([
      benchmark(postgres),
      new Promise((_, reject) => process.on('uncaughtException', reject)),
    ]);
  } finally {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
    // Or the listener above would swallow the benchmark's own failure.
    process.removeAllListeners('uncaughtException');
  }
}

export const queryOne = async (url, sql) => (await runSql(url, sql))[0];

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fourfold-bench-'));
  atEnd(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function createDatabase(postgres) {
  const name = `fourfold_bench_${randomBytes(6).toString('hex')}`;
  await queryOne(postgres, `CREATE DATABASE ${name}`);
  atEnd(() => queryOne(postgres, `DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(postgres), { pathname: name }).href;
}

/** `ended` resolves with the most memory that the process ever held, in megabytes, and rejects if it failed. */
export function runNode(command, environment) {
  const child = spawn(process.execPath, ['--import', './probe.js', ...command], {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    env: environment,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe', 'ipc'],
  });
  let peak = '';
  child.stdio[3].on('data', (text) => (peak += text));
  const closed = once(child, 'close');
  atEnd(() => (child.kill(), closed));

  const ended = () =>
    (child.stdout.resume(), closed).then(([code]) =>
      code ? Promise.reject(new Error(`${command.join(' ')} failed.`)) : Number(peak),
    );
  return { child, ended };
}

/** With no `databaseUrl`, Fourfold uses its embedded database. */
export async function startProcess({ name, command, environment }, databaseUrl) {
  const { child, ended } = runNode(command, { ...environment, DATABASE_URL: databaseUrl });
  const usage = async () => (child.send('usage'), await once(child, 'message'))[0];

  for await (const line of createInterface({ input: child.stdout })) {
    const [, url] = /is serving at (\S+)/.exec(line) ?? [];
    if (!url) continue;
    setImmediate(() => child.stdout.resume());
    return { url, usage, stop: () => (child.kill(), ended()) };
  }
  throw new Error(`${name} did not start.`);
}

export async function untilProjected(url) {
  for (;;) {
    const { status, projections } = await (await fetch(`${url}/health/ready`)).json();
    if (status !== 'ok') throw new Error('A projection has halted.');
    const lag = Math.max(...projections.map((projection) => projection.lag));
    if (lag === 0) return;
    await sleep(lag > 10_000 ? 200 : 2);
  }
}

async function openPostgres() {
  if (process.env.BENCH_DATABASE_URL) return process.env.BENCH_DATABASE_URL;
  const folder = findPostgres();
  if (!folder) throw new Error('Install Postgres 15 or later, or set BENCH_DATABASE_URL.');

  const { url, stop } = await startPostgres(folder);
  atEnd(stop);
  return url;
}

async function describe(postgres) {
  const { version, fsync, commit } = await queryOne(
    postgres,
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
            current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit`,
  );
  if (fsync !== 'on' || commit !== 'on') throw new Error('fsync and synchronous_commit must be on.');
  return `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}, Postgres ${version}.`;
}
