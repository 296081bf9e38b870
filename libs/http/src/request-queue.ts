import type { FastifyInstance } from 'fastify';
import { Unavailable } from './output/unavailable.js';

declare module 'fastify' {
  interface FastifyRequest {
    isQueued: boolean;
  }
  interface FastifyContextConfig {
    /** For a route that must answer under overload, or that has a bound of its own. */
    skipsQueue?: boolean;
  }
}

/**
 * Bounds the requests that have been read and not yet answered. A client that sends or reads slowly holds no place,
 * and one that hangs up keeps its place for as long as its work goes on.
 */
export class RequestQueue {
  length = 0;

  constructor(private readonly limit: number) {}

  guard(fastify: FastifyInstance): void {
    fastify.decorateRequest('isQueued', false);
    fastify.addHook('preHandler', (request, _reply, done) => {
      if (request.routeOptions.config.skipsQueue) done();
      else if (this.length >= this.limit) done(new Unavailable('This node is overloaded.'));
      else {
        this.length++;
        request.isQueued = true;
        done();
      }
    });
    fastify.addHook('onSend', (request, _reply, payload, done) => {
      if (request.isQueued) this.length--;
      request.isQueued = false;
      done(null, payload);
    });
  }
}
