// A query blocks the thread that PGlite runs on, so it has this one. Each message from the parent is
// the port of a new connection, or `null` to shut down. It says when it is ready, and what Postgres last complained of if it gives up.

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openDurablePGlite } from './durable-pglite.js';
import { PostgresLog } from './postgres-log.js';

const log = new PostgresLog();
const pglite = await openDurablePGlite(workerData as string, log);

// PGlite swallows whatever its main loop throws, and after a panic would never answer again. An SQL error is thrown
// too, as an exit with this status.
const SQL_ERROR = 100;
const runMainLoop = pglite.Module._PostgresMainLoopOnce;
pglite.Module._PostgresMainLoopOnce = () => {
  log.lastError = undefined;
  try {
    runMainLoop();
  } catch (error) {
    if ((error as { status?: number }).status !== SQL_ERROR) giveUp();
    throw error;
  }
};

function giveUp(): never {
  parentPort?.postMessage(log.lastError);
  process.exit(1);
}

async function accept(connection: MessagePort): Promise<void> {
  // There is one session. The previous connection may have died inside a transaction.
  if (pglite.isInTransaction()) await pglite.exec('ROLLBACK');

  connection.on('message', (request: Uint8Array) => void answer(request, connection));
}

/** The query is over before this first waits. Not `execProtocolRawSync`, which also parses each reply, and keeps it for good. */
async function answer(request: Uint8Array, connection: MessagePort): Promise<void> {
  const pieces: Uint8Array[] = [];
  // Each is a view of memory that Postgres is about to use again.
  await pglite.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (bytes) => pieces.push(bytes.slice()),
  });
  const reply = new Uint8Array(Buffer.concat(pieces));
  connection.postMessage(reply, [reply.buffer]);
}

async function shutDown(): Promise<void> {
  await pglite.close();
  process.exit();
}

parentPort?.on(
  'message',
  (connection: MessagePort | null) => void (connection ? accept(connection) : shutDown()),
);
parentPort?.postMessage('ready');
