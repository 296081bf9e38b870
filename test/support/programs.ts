import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from './cleanup.js';
import { runSql } from './databases.js';
import { eventually } from './eventually.js';
import { findPostgres, ownedDirectory, owner, startPostgres } from './local-postgres.js';
import { freePort } from './ports.js';
import { fromRoot } from './processes.js';

// The other programs of a deployment, each on loopback, and gone at the end of the test file.

export async function run(program, args, { env, ...options }) {
  const child = spawn(program, args, {
    ...options,
    env: { PATH: `${process.env.PATH}:/usr/sbin`, ...env },
    stdio: 'ignore',
  });
  await once(child, 'spawn').catch(() => Promise.reject(new Error(`This test needs ${program}.`)));
  const exited = once(child, 'exit');
  return atEnd(() => (child.kill('SIGKILL'), exited));
}

/** A cluster that the test may crash or copy. */
export async function startOwnPostgres() {
  const postgres = await startPostgres(findPostgres());
  return { ...postgres, stop: atEnd(postgres.stop) };
}

/** In transaction mode, with fewer connections to the server than a node has to it, so that sessions really are shared. */
export async function startPgBouncer(databaseUrl) {
  const { hostname, port, username, password } = new URL(databaseUrl);
  const [directory, listenPort] = [ownedDirectory(), await freePort()];
  atEnd(() => rmSync(directory, { recursive: true, force: true }));
  writeFileSync(join(directory, 'users'), `"${username}" "${password}"\n`);
  writeFileSync(
    join(directory, 'pgbouncer.ini'),
    `[databases]
* = host=${hostname} port=${port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${listenPort}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_login_retry = 1
`,
  );
  const stop = await run('pgbouncer', ['pgbouncer.ini'], { ...owner, cwd: directory });
  const url = Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${listenPort}` }).href;
  await eventually(() => runSql(url, 'SELECT'));
  return { url, stop };
}

/** With the configuration that Compose gives it. */
export async function startHaproxy(nodeUrls) {
  const [NODE_1, NODE_2] = nodeUrls.map((url) => new URL(url).host);
  const LISTEN = `127.0.0.1:${await freePort()}`;
  await run('haproxy', ['-f', fromRoot('deploy/haproxy.cfg')], { env: { LISTEN, NODE_1, NODE_2 } });
  await eventually(() => fetch(`http://${LISTEN}/health/live`));
  return `http://${LISTEN}`;
}
