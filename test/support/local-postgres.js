import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './ports.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** Postgres refuses to run as root. */
export const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** The folder with the programs of a Postgres 15 or later: on the PATH, or where Debian keeps them. */
export function findPostgres() {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  return [
    ...(process.env.PATH ?? '').split(delimiter),
    ...debian.map((major) => join(DEBIAN_VERSIONS, major, 'bin')),
  ]
    .filter((folder) => existsSync(join(folder, 'initdb')))
    .map((folder) => dirname(realpathSync(join(folder, 'initdb'))))
    .find((folder) => majorVersion(folder) >= 15);
}

function majorVersion(folder) {
  try {
    return Number(/\d+/.exec(execFileSync(join(folder, 'postgres'), ['--version'], owner)));
  } catch {
    return 0;
  }
}

/** A new folder that the programs of Postgres may use. */
export function ownedDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'fourfold-postgres-'));
  if (owner.uid) chownSync(directory, owner.uid, owner.gid);
  return directory;
}

/** Starts a throwaway cluster on loopback. Unless `settings` say otherwise, fsync and synchronous_commit are on. */
export function startPostgres(folder, settings = []) {
  const directory = ownedDirectory();
  const password = randomBytes(16).toString('hex');

  writeFileSync(join(directory, 'password'), password);
  const cluster = ['--pgdata=data', '--username=postgres', '--encoding=UTF8', '--no-sync'];
  execFileSync(
    join(folder, 'initdb'),
    [...cluster, '--auth=scram-sha-256', '--pwfile=password'],
    within(directory),
  );
  const lines = [`unix_socket_directories = ''`, ...settings];
  appendFileSync(join(directory, 'data/postgresql.conf'), lines.map((line) => `${line}\n`).join(''));
  return runCluster(folder, directory, password);
}

/** Starts a streaming replica of a cluster from `startPostgres`. */
export async function startReplica(folder, primary) {
  const directory = ownedDirectory();
  const backup = [
    `--dbname=${primary.url}`,
    '--pgdata=data',
    '--write-recovery-conf',
    '--checkpoint=fast',
    '--no-sync',
  ];
  await promisify(execFile)(join(folder, 'pg_basebackup'), backup, within(directory));
  return runCluster(folder, directory, new URL(primary.url).password);
}

const within = (directory) => ({ ...owner, cwd: directory, env: { LC_ALL: 'C' } });

async function runCluster(folder, directory, password) {
  const port = await freePort();
  let server, exited;

  function start() {
    server = spawn(
      join(folder, 'postgres'),
      ['-D', 'data', '-h', '127.0.0.1', '-p', port],
      within(directory),
    );
    exited = once(server, 'exit');
    return untilReady(server);
  }
  /** Every process ends at once and writes nothing more, so the next start must recover from the WAL. */
  const crash = () => (server.kill('SIGQUIT'), exited);

  await start();
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    directory,
    start,
    crash,
    stop: () => crash().then(() => rmSync(directory, { recursive: true, force: true })),
  };
}

function untilReady(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    server.on('exit', () => reject(new Error(`Postgres did not start:\n${log}`)));
    server.stderr.on('data', function watch(text) {
      log += text;
      if (!/ready to accept (read-only )?connections/.test(log)) return;
      server.stderr.off('data', watch).resume();
      resolve();
    });
  });
}
