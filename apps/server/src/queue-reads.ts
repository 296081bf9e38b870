import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { bearerToken, type Principals } from '#access';
import { queueOf, type ReadQueue, requesterOf } from '#http';
import { actorOf } from '#principal';
import { leaveQueue } from './request-queue.js';

/** Node finds a stall out at the end of the first such span in which nothing was taken. */
const STALLED_MS = 15_000;

/**
 * A read holds its place until its reply has left the node, so the queue also bounds what lies unsent for clients that
 * do not read.
 */
export function queueReads(fastify: FastifyInstance, queue: ReadQueue, principals: Principals): void {
  async function admit(request: FastifyRequest): Promise<void> {
    const token = bearerToken(request.headers.authorization);
    const principal = token ? await principals.anyone(token) : undefined;
    request.requesterId = principal && actorOf(principal);
    leaveQueue(request);
    // A stream takes its place in `EventStreams`.
    if (queueOf(request) === 'reads') request.leaveReadQueue = await queue.enter(requesterOf(request));
  }

  fastify.decorateRequest('requesterId', undefined).decorateRequest('leaveReadQueue', null);
  fastify.addHook('preHandler', (request, _reply, done) => {
    const kind = queueOf(request);
    if (kind === 'reads' || kind === 'streams') admit(request).then(() => done(), done);
    else done();
  });
  fastify.addHook('onSend', (request, reply, payload, done) => {
    if (request.leaveReadQueue) whenSent(reply, request.leaveReadQueue);
    request.leaveReadQueue = null;
    done(null, payload);
  });
}

function whenSent({ request, raw }: FastifyReply, listener: () => void): void {
  const { gone } = requesterOf(request);
  function end(): void {
    gone.removeEventListener('abort', end);
    raw.off('close', end);
    listener();
  }

  if (gone.aborted) {
    listener();
    return;
  }
  gone.addEventListener('abort', end);
  raw.on('close', end);
  // An admin may pipe an export into something slow.
  if (request.principal?.kind !== 'admin') raw.setTimeout(STALLED_MS, () => raw.destroy());
}
