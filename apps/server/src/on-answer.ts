import type { FastifyInstance, FastifyReply } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    arrivedAt: number;
  }
}

/** Not Fastify's `onResponse`, which misses the slowest requests: those whose clients have hung up. */
export function onAnswer(
  fastify: FastifyInstance,
  listener: (reply: FastifyReply, milliseconds: number) => void,
): void {
  fastify.decorateRequest('arrivedAt', 0);
  fastify.addHook('onRequest', (request, _reply, done) => {
    request.arrivedAt = performance.now();
    done();
  });
  fastify.addHook('onSend', (request, reply, payload, done) => {
    listener(reply, performance.now() - request.arrivedAt);
    done(null, payload);
  });
}
