import { Socket } from 'node:net';
import type { Client, PoolConfig } from 'pg';
import { type Engine, poolOf } from './engine.js';
import { READ_ONLY } from './errors.js';
import { placeOf } from './server-place.js';
import { Watchdog } from './watchdog.js';

export interface ServerLocation {
  readonly url: string;
  readonly poolSize: number;
  /** How long a query may go unanswered before its connection is given up. */
  readonly silenceMs?: number;
}

export function serverEngine({ url: given, poolSize, silenceMs = 15_000 }: ServerLocation): Engine {
  // That is what pg takes them for, after a warning of nine lines.
  const url = given.includes('uselibpqcompat')
    ? given
    : given.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)/, 'verify-full');
  const sockets = new Set<Socket>();
  const watchdog = new Watchdog(url, sockets, () => sockets.forEach(giveUp));
  // One for the batch of appends and one for the heartbeat, if that leaves as many.
  const reserved = poolSize >= 4 ? 2 : 0;
  let isServing = false;

  // Not pg's `query_timeout`, which hands the connection back to the pool with its transaction still open.
  function openSocket(): Socket {
    const socket = new Socket().setTimeout(silenceMs);
    socket.on('timeout', () => isServing && giveUp(socket));
    if (watchdog.isSilent) process.nextTick(giveUp, socket);
    socket.on('close', () => sockets.delete(socket));
    sockets.add(socket);
    return socket;
  }

  return {
    place: `at ${String(placeOf(url))}`,
    remedy: 'With every node stopped, restore a backup into a new database.',
    isShared: true,
    pool: {
      connectionString: url,
      stream: openSocket,
      max: poolSize - reserved,
      // The pool awaits it, and gives it a whole client, though its types say neither.
      onConnect: requirePrimary as unknown as PoolConfig['onConnect'],
      connectionTimeoutMillis: 5000,
      // An idle connection is silent too, so the pool closes it first.
      idleTimeoutMillis: silenceMs * 0.75,
      application_name: 'fourfold',
    },
    reserved,
    // They free the locks of a frozen node. Set per transaction, as PgBouncer passes on no session settings.
    // A backend that is stuck writing to the node is not idle, and cannot be cancelled. Only Linux has the third.
    transactionLimits: `
      SET LOCAL idle_in_transaction_session_timeout = '10s';
      SET LOCAL statement_timeout = '10s';
      SELECT set_config('tcp_user_timeout', '10s', true) WHERE version() LIKE '%linux%'`,
    beginServing: (...dataSources) => {
      isServing = true;
      watchdog.start(dataSources.map(poolOf));
    },
    stop: () => {
      watchdog.stop();
      // pg leaves the socket open when it gives up on a login, and that would keep the process alive.
      sockets.forEach((socket) => socket.destroy());
    },
  };
}

/** The pool must keep no connection that cannot write, or it would go on failing once the address leads to a primary again. */
async function requirePrimary(client: Client): Promise<void> {
  const { rows } = await client.query<{ isStandby: boolean }>('SELECT pg_is_in_recovery() AS "isStandby"');
  if (rows[0]?.isStandby)
    throw Object.assign(new Error('it is a standby, and Fourfold needs the primary'), { code: READ_ONLY });

  client.connection.on('errorMessage', ({ code }: { code: string }) => {
    if (code === READ_ONLY) void client.end();
  });
}

function giveUp(socket: Socket): void {
  socket.destroy(Object.assign(new Error('Postgres has gone silent'), { code: 'ETIMEDOUT' }));
}
