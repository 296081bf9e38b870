import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Socket } from 'node:net';
import { bearerToken, type Principals } from '#access';
import { queueOf, type ReadQueue, requesterOf } from '#http';
import { actorOf, principalOf } from '#principal';
import { leaveQueue } from './request-queue.js';

/** Node tells of a stall at the end of the first such span in which nothing was taken. */
const STALL_MS = 1000;
const MAX_STALLED_MS = 30_000;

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
    if (request.leaveReadQueue) whenSent(reply, queue, request.leaveReadQueue);
    request.leaveReadQueue = null;
    done(null, payload);
  });
}

function whenSent({ request, raw }: FastifyReply, queue: ReadQueue, leave: () => void): void {
  const requester = requesterOf(request);
  const { socket } = request.raw;
  let stall = { at: -1, since: 0 };

  function end(): void {
    requester.gone.removeEventListener('abort', end);
    raw.off('close', end).off('timeout', onStall);
    // After the other connections that have closed just now, or each of their reads would be begun before it is dropped.
    setImmediate(leave);
  }

  function onStall(): void {
    // Otherwise it is the node that has nothing to send.
    if (socket.writableLength > 0) {
      const taken = bytesTaken(socket);
      if (stall.at !== taken) stall = { at: taken, since: performance.now() };
      // An admin may pipe an export into something slow.
      if (principalOf(requester.id ?? '').kind === 'admin') {
        raw.setTimeout(0);
        end();
        return;
      }
      if (queue.keepsOthersWaiting(requester) || performance.now() - stall.since > MAX_STALLED_MS)
        raw.destroy();
    }
    raw.setTimeout(STALL_MS);
  }

  if (requester.gone.aborted) leave();
  else {
    requester.gone.addEventListener('abort', end);
    raw.on('close', end).setTimeout(STALL_MS, onStall);
  }
}

/**
 * `bytesWritten` counts a write whole as soon as it is queued. Only the handle knows how much of it the kernel has yet to
 * take, and Node's own timeout asks it too.
 */
function bytesTaken(socket: Socket & { _handle?: { writeQueueSize: number } | null }): number {
  return socket.bytesWritten - (socket._handle?.writeQueueSize ?? 0);
}
