import { expect, it } from '@jest/globals';
import { execFile } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { atEnd } from '../support/cleanup.js';
import { findPostgres, ownedDirectory, startPostgres } from '../support/local-postgres.js';
import { fromRoot } from '../support/processes.js';
import { FIRST_WINS, startService } from '../support/service.js';

function newDirectory() {
  const directory = ownedDirectory();
  atEnd(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

it('DATABASE_URL can name a socket, with a user and no host', async () => {
  const sockets = newDirectory();
  const postgres = await startPostgres(findPostgres(), [`unix_socket_directories = '${sockets}'`]);
  atEnd(postgres.stop);
  const { password, port } = new URL(postgres.url);

  const url = `postgres://postgres:${password}@/postgres?host=${sockets}&port=${port}`;
  const { register, play, anyone } = await startService({ location: { url } });
  await play(await register('Ola'), await register('Jan'), FIRST_WINS);

  expect((await anyone.ranking()).items.map(({ player }) => player.name)).toEqual(['Ola', 'Jan']);
});

it('the tests go on to a local cluster if Docker runs but cannot pull the image', async () => {
  const programs = newDirectory();
  const docker = '#!/bin/sh\n[ "$1" = info ] || { echo "pull access denied" >&2; exit 1; }\n';
  writeFileSync(join(programs, 'docker'), docker, { mode: 0o755 });
  const script = `
    const { findServer } = await import('./test/support/find-server.js');
    const server = await findServer();
    console.log(server.description);
    await server.stop();`;

  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: fromRoot('.'),
    env: { PATH: programs + delimiter + process.env.PATH },
  });

  expect(stdout).toMatch(
    /^Docker cannot run postgres:17[^]*pull access denied[^]*a throwaway cluster run from/,
  );
});

it('Compose passes on a certificate authority, for a Postgres, a provider or a receiver that needs one', () => {
  expect(readFileSync(fromRoot('docker-compose.yml'), 'utf8')).toContain(
    'NODE_EXTRA_CA_CERTS: ${NODE_EXTRA_CA_CERTS:-}',
  );
});
