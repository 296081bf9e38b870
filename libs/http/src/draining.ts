import type { FastifyInstance } from 'fastify';

const DEADLINE_MS = 10_000;

/** On closing, Fastify ends only the connections that are idle just then, and would wait on the rest for a minute. */
export function drainOnClose(fastify: FastifyInstance): void {
  let deadline: NodeJS.Timeout | undefined;

  fastify.addHook('preClose', (done) => {
    deadline = setTimeout(() => fastify.server.closeAllConnections(), DEADLINE_MS).unref();
    done();
  });
  fastify.addHook('onSend', (_request, reply, payload, done) => {
    if (deadline) reply.header('Connection', 'close');
    done(null, payload);
  });
}
