import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describeDamage, isDamage } from '../damage.js';
import { connectionOf, type Engine } from '../engine.js';
import { CannotOpenDatabase } from '../errors.js';
import { catalogDamageIn } from './catalog-damage.js';
import { lockDirectory } from './directory-lock.js';
import { startHousekeeping } from './housekeeping.js';
import { WorkerSocket } from './worker-socket.js';

const REMEDY = 'With the service stopped, run `fourfold restore` to bring back the newest backup.';

export async function startEmbeddedEngine(directory: string): Promise<Engine> {
  const place = `in ${directory}`;
  let unlock: (() => void) | undefined;
  let worker: Worker | undefined;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    unlock = lockDirectory(directory);
    const cluster = join(directory, 'postgres');
    worker = await startWorker(cluster);
    return engineOn(worker, cluster, place, unlock);
  } catch (cause) {
    await worker?.terminate();
    unlock?.();
    if (cause instanceof CannotOpenDatabase) throw cause;
    if (isDamage(cause))
      throw new CannotOpenDatabase(describeDamage({ place, remedy: REMEDY }, cause as Error), { cause });
    throw new CannotOpenDatabase(`Cannot use the database ${place}: ${(cause as Error).message}.`, { cause });
  }
}

async function startWorker(cluster: string): Promise<Worker> {
  // A worker needs the compiled file, also when this module runs from source in a test.
  const file = createRequire(import.meta.url).resolve('#pglite-worker');
  const worker = new Worker(file, { workerData: cluster });
  await once(worker, 'message');
  return worker;
}

function engineOn(worker: Worker, cluster: string, place: string, unlock: () => void): Engine {
  const markDamage = catalogDamageIn(cluster);
  let stopHousekeeping: (() => void) | undefined;
  let failure: unknown;
  const onExit = (): never => endProcess(place, failure);
  for (const event of ['message', 'error']) worker.on(event, (reason: unknown) => (failure = reason));
  worker.on('exit', onExit);

  return {
    place,
    cluster,
    remedy: REMEDY,
    isShared: false,
    // PGlite is one session, so it gets one connection. It has no transaction limits: it ignores the
    // statement timeout and hangs on the idle one. The rest is named so that no PG* variable applies.
    pool: {
      stream: () => new WorkerSocket(worker),
      max: 1,
      idleTimeoutMillis: 0,
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      onConnect: (client) => void connectionOf(client).prependListener('errorMessage', markDamage),
    },
    reserved: 0,
    beginServing: (dataSource) => (stopHousekeeping = startHousekeeping(dataSource)),
    stop: async () => {
      stopHousekeeping?.();
      worker.off('exit', onExit).postMessage(null);
      await once(worker, 'exit');
      unlock();
    },
  };
}

/** As Postgres itself does after a failed write: only recovery from the log makes it safe to go on. */
function endProcess(place: string, failure: unknown): never {
  console.error(
    isDamage(failure)
      ? describeDamage({ place, remedy: REMEDY }, failure as Error)
      : 'The embedded database has failed. Check the disk, and start again: what was acknowledged is kept.',
  );
  process.exit(1);
}
