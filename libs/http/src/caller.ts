import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ADMIN } from '#contract';
import { InvalidRequest } from './input/invalid-request.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard, if it asked for a token and got a player's. */
    player: TokenHolder | null;
  }
}

export const MAX_KEY_LENGTH = 255;

/** Who asks for a command, and by which request. */
export interface Origin {
  readonly actor: string;
  readonly requestId: string;
  readonly idempotencyKey?: string;
}

export interface TokenHolder {
  readonly playerId: string;
  readonly tokenHash: string;
  readonly isSuspended: boolean;
}

export type Caller = Origin & TokenHolder;

/** The authenticated player, on a route with `@Access('player')`. */
export const Caller = createParamDecorator((_: unknown, context: ExecutionContext): Caller => {
  const request = requestOf(context);
  if (!request.player) throw new Error('@Caller() needs a route for players.');

  const { playerId, tokenHash, isSuspended } = request.player;
  return {
    playerId,
    tokenHash,
    isSuspended,
    actor: playerId,
    requestId: request.id,
    idempotencyKey: keyOf(request),
  };
});

/** On a route with `@Access('admin')`. */
export const AdminOrigin = createParamDecorator((_: unknown, context: ExecutionContext): Origin => {
  const request = requestOf(context);
  return { actor: ADMIN, requestId: request.id, idempotencyKey: keyOf(request) };
});

export const RequestId = createParamDecorator(
  (_: unknown, context: ExecutionContext): string => requestOf(context).id,
);

function requestOf(context: ExecutionContext): FastifyRequest {
  return context.switchToHttp().getRequest();
}

function keyOf({ headers }: FastifyRequest): string | undefined {
  const key = String(headers['idempotency-key'] ?? '');
  if (key.length > MAX_KEY_LENGTH) {
    throw InvalidRequest.of('Idempotency-Key', `must be at most ${MAX_KEY_LENGTH} characters long`);
  }
  return key || undefined;
}
