import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Engine } from '../engine.js';
import { CannotOpenDatabase } from '../errors.js';
import { lockDirectory } from './directory-lock.js';
import { startHousekeeping } from './housekeeping.js';
import { WorkerSocket } from './worker-socket.js';

export async function startEmbeddedEngine(directory: string): Promise<Engine> {
  const place = `in ${directory}`;
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    unlock = lockDirectory(directory);
    return engineOn(await startWorker(join(directory, 'postgres')), place, unlock);
  } catch (cause) {
    unlock?.();
    if (cause instanceof CannotOpenDatabase) throw cause;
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

function engineOn(worker: Worker, place: string, unlock: () => void): Engine {
  let stopHousekeeping: (() => void) | undefined;
  worker.on('exit', endProcess);

  return {
    place,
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
    },
    reserved: 0,
    beginServing: (dataSource) => (stopHousekeeping = startHousekeeping(dataSource)),
    stop: async () => {
      stopHousekeeping?.();
      worker.off('exit', endProcess).postMessage(null);
      await once(worker, 'exit');
      unlock();
    },
  };
}

/** As Postgres itself does after a failed write: only recovery from the log makes it safe to go on. */
function endProcess(): never {
  console.error(
    'The embedded database has failed. Check the disk, and start again: what was acknowledged is kept.',
  );
  process.exit(1);
}
