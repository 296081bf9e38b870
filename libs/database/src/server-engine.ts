import { Socket } from 'node:net';
import type { Pool } from 'pg';
import type { Engine } from './engine.js';
import { Watchdog } from './watchdog.js';

export interface ServerLocation {
  readonly url: string;
  readonly poolSize: number;
  /** How long a query may go unanswered before its connection is given up. */
  readonly silenceMs?: number;
}

export function serverEngine({ url, poolSize, silenceMs = 15_000 }: ServerLocation): Engine {
  const { host, pathname } = new URL(url);
  const sockets = new Set<Socket>();
  const watchdog = new Watchdog(url, sockets, () => sockets.forEach(giveUp));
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
    place: `at ${host}${pathname}`,
    isShared: true,
    pool: {
      connectionString: url,
      stream: openSocket,
      max: poolSize,
      connectionTimeoutMillis: 5000,
      // An idle connection is silent too, so the pool closes it first.
      idleTimeoutMillis: silenceMs * 0.75,
      application_name: 'fourfold',
    },
    // They free the locks of a frozen node. Set per transaction, as PgBouncer passes on no session settings.
    // A backend that is stuck writing to the node is not idle, and cannot be cancelled. Only Linux has the third.
    transactionLimits: `
      SET LOCAL idle_in_transaction_session_timeout = '10s';
      SET LOCAL statement_timeout = '10s';
      SELECT set_config('tcp_user_timeout', '10s', true) WHERE version() LIKE '%linux%'`,
    beginServing: ({ driver }) => {
      isServing = true;
      watchdog.start((driver as unknown as { master: Pool }).master);
    },
    stop: () => {
      watchdog.stop();
      // pg leaves the socket open when it gives up on a login, and that would keep the process alive.
      sockets.forEach((socket) => socket.destroy());
    },
  };
}

function giveUp(socket: Socket): void {
  socket.destroy(Object.assign(new Error('Postgres has gone silent'), { code: 'ETIMEDOUT' }));
}
