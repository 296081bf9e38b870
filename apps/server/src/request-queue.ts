import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Unavailable } from '#http';
import { Turnstile } from './turnstile.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The one in which it has a place. */
    queue: RequestQueue | null;
  }
}

/**
 * Bounds the requests that have been read and not yet answered. A client that sends or reads slowly holds no place,
 * and one that hangs up keeps its place for as long as its work goes on.
 */
export class RequestQueue {
  readonly turnstile = new Turnstile();
  length = 0;

  constructor(readonly limit: number) {}
}

export function leaveQueue(request: FastifyRequest): void {
  if (request.queue) request.queue.length--;
  request.queue = null;
}

export function queueRequests(fastify: FastifyInstance, usual: RequestQueue, streams: RequestQueue): void {
  const queues = { usual, streams, none: null };

  fastify.decorateRequest('queue', null);
  fastify.addHook('preHandler', (request, _reply, done) => {
    const queue = queues[request.routeOptions.config.queue ?? 'usual'];
    if (queue && queue.length < queue.limit) {
      (request.queue = queue).length++;
      queue.turnstile.pass(done);
    } else done(queue ? new Unavailable('This node is overloaded.') : undefined);
  });
  fastify.addHook('onSend', (request, _reply, payload, done) => {
    leaveQueue(request);
    done(null, payload);
  });
}
