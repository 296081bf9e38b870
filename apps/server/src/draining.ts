import type { FastifyInstance } from 'fastify';
import type { Socket } from 'node:net';

const DEADLINE_MS = 10_000;

/** Time for a request that is already on its way. */
const GRACE_MS = 250;

/**
 * On closing, Fastify ends only the connections that have no reply to make just then. It would wait on the rest:
 * those that fall idle later, and those that a browser or `fetch` has opened in advance and never used.
 */
export function drainOnClose(fastify: FastifyInstance): void {
  const { server } = fastify;
  const sockets = new Set<Socket>();
  let isClosing = false;

  function closeUnused(): void {
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  fastify.addHook('preClose', (done) => {
    isClosing = true;
    server.keepAliveTimeout = GRACE_MS;
    // Timers run before sockets are read, so on a busy node what has arrived would not count yet.
    setTimeout(() => setImmediate(closeUnused), GRACE_MS).unref();
    setTimeout(() => server.closeAllConnections(), DEADLINE_MS).unref();
    done();
  });
  fastify.addHook('onSend', (_request, reply, payload, done) => {
    if (isClosing) reply.header('Connection', 'close');
    done(null, payload);
  });
}
