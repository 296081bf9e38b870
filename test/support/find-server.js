import { spawnSync } from 'node:child_process';
import { findPostgres, startPostgres } from './local-postgres.js';

const IMAGE = 'postgres:17';

/** Each DROP DATABASE would wait for the disk to take every other test's files. A test that crashes Postgres starts its own. */
const NOT_DURABLE = ['fsync = off', 'full_page_writes = off'];

/** The first Postgres server to be had, as `{ url, description, stop? }`, or nothing. */
export async function findServer() {
  if (process.env.TEST_DATABASE === 'local') return localServer();
  return givenServer() ?? (await containerServer().catch(sayWhyNotDocker)) ?? (await localServer());
}

function givenServer() {
  const url = process.env.TEST_DATABASE_URL;
  return url ? { url, description: 'the server at TEST_DATABASE_URL' } : undefined;
}

function sayWhyNotDocker({ message }) {
  console.log(`Docker cannot run ${IMAGE}, so the next kind of Postgres is tried: ${message}`);
}

/** Testcontainers would pull it too, but with no limit on the time. */
function pullIfDockerRuns() {
  const docker = (seconds, ...args) =>
    spawnSync('docker', args, { encoding: 'utf8', timeout: 1000 * seconds });
  if (docker(10, 'info').status !== 0 || docker(10, 'image', 'inspect', IMAGE).status === 0) return;
  const { status, error, stderr } = docker(300, 'pull', '--quiet', IMAGE);
  if (status !== 0) throw error ?? new Error(stderr.trim());
}

async function containerServer() {
  pullIfDockerRuns();
  const { getContainerRuntimeClient } = await import('testcontainers');
  if (!(await getContainerRuntimeClient().catch(() => false))) return undefined;

  const { PostgreSqlContainer } = await import('@testcontainers/postgresql');
  const container = await new PostgreSqlContainer(IMAGE).start();
  return {
    url: container.getConnectionUri(),
    description: `${IMAGE} in Docker`,
    stop: () => container.stop(),
  };
}

async function localServer() {
  const folder = findPostgres();
  return (
    folder && {
      ...(await startPostgres(folder, NOT_DURABLE)),
      description: `a throwaway cluster run from ${folder}`,
    }
  );
}
