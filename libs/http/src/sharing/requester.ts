import { normalizeIP } from '@fastify/rate-limit';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { actorOf } from '#principal';
import { Unavailable } from '../output/refusals.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The player or key whose token a read bears, even if its route asks for none. */
    requesterId: string | undefined;
    /** Set while it has a place in the `ReadQueue`. */
    leaveReadQueue: (() => void) | null;
  }
}

/** For whom a read is done, as far as sharing the node goes. */
export interface Requester {
  readonly address: string;
  /** Of the player or the key, if they sent a valid token. */
  readonly id?: string;
  /** Aborts when they hang up. Long work checks it between its steps. */
  readonly gone: AbortSignal;
  /** Gives up the read's place, for one that goes on to wait in another bounded queue, and has a small reply. */
  readonly leaveReadQueue?: () => void;
}

/** Nobody is left to be told, but it ends the work as any refusal does. */
const HUNG_UP = new Unavailable('The connection was closed.');

const signals = new WeakMap<Socket, AbortSignal>();

export const CurrentRequester = createParamDecorator((_: unknown, context: ExecutionContext) =>
  requesterOf(context.switchToHttp().getRequest()),
);

/** The requester's `gone`. */
export const CallerGone = createParamDecorator((_: unknown, context: ExecutionContext) =>
  whenClosed(context.switchToHttp().getRequest<FastifyRequest>().raw.socket),
);

export function requesterOf(request: FastifyRequest): Requester {
  const id = request.principal ? actorOf(request.principal) : request.requesterId;
  function leaveReadQueue(): void {
    request.leaveReadQueue?.();
    request.leaveReadQueue = null;
  }
  return { address: addressOf(request), id, gone: whenClosed(request.raw.socket), leaveReadQueue };
}

/** One household has a whole /64 of IPv6, and a socket that has closed has no address. */
export function addressOf({ ip = '' }: { readonly ip?: string }): string {
  return normalizeIP(ip);
}

/** The socket's, since a response that waits behind another on its connection never hears of a close. */
function whenClosed(socket: Socket): AbortSignal {
  const known = signals.get(socket);
  if (known) return known;

  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  if (socket.destroyed) controller.abort(HUNG_UP);
  else socket.once('close', () => controller.abort(HUNG_UP));
  signals.set(socket, controller.signal);
  return controller.signal;
}
