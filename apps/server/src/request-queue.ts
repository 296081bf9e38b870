import type { FastifyInstance, FastifyRequest } from 'fastify';
import { queueOf, Unavailable } from '#http';
import type { Settings } from './settings.js';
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
class RequestQueue {
  readonly turnstile = new Turnstile();
  length = 0;

  constructor(readonly limit: number) {}
}

/** Each kind of request has room of its own, which no other kind can use up. */
export class RequestQueues {
  readonly commands: RequestQueue;
  readonly cheapReads: RequestQueue;
  readonly streams: RequestQueue;

  constructor({ maxQueue, maxStreams }: Settings) {
    this.commands = new RequestQueue(maxQueue);
    this.cheapReads = new RequestQueue(maxQueue);
    this.streams = new RequestQueue(maxStreams);
  }
}

export function leaveQueue(request: FastifyRequest): void {
  if (request.queue) request.queue.length--;
  request.queue = null;
}

export function queueRequests(
  fastify: FastifyInstance,
  { commands, cheapReads, streams }: RequestQueues,
): void {
  // A read or a stream is here only until it is known whose turn it takes.
  const queues = { commands, cheapReads, reads: cheapReads, streams, none: null };

  fastify.decorateRequest('queue', null);
  fastify.addHook('preHandler', (request, _reply, done) => {
    const queue = queues[queueOf(request)];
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
