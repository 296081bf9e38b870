import type { FastifyInstance } from 'fastify';
import type { Socket } from 'node:net';
import { requesterOf } from '#http';

/** On all connections together. */
const MAX_PIPELINED = 2000;

/**
 * Node starts every request that a client sends ahead on one connection, and buffers their replies without limit. Here
 * each waits until the reply before it has gone, so a connection costs one reply at most.
 */
export function answerInOrder(fastify: FastifyInstance): void {
  let waiting = 0;

  fastify.addHook('onRequest', (request, { raw: response }, done) => {
    if (response.socket) done();
    else if (waiting >= MAX_PIPELINED || request.raw.socket.destroyed) cutOff(request.raw.socket);
    else {
      const { gone } = requesterOf(request);
      const leave = (): number => waiting--;
      waiting++;
      gone.addEventListener('abort', leave);
      response.once('socket', () => {
        gone.removeEventListener('abort', leave);
        if (gone.aborted) return;
        leave();
        // Node is still handing the socket over.
        setImmediate(done);
      });
    }
  });
}

/** Node would go on to make, and keep, a request of each that it has read. It has no public way to stop that. */
function cutOff(socket: Socket & { parser?: { onIncoming: () => number } | null }): void {
  if (socket.parser) socket.parser.onIncoming = () => 0;
  socket.destroy();
}
