import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { InvalidRequest } from './input/invalid-request.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard, on routes for players. */
    playerId: string | null;
  }
}

export const MAX_KEY_LENGTH = 255;

export interface Caller {
  readonly playerId: string;
  readonly requestId: string;
  readonly idempotencyKey?: string;
}

/** The authenticated player, on a route with `@Access('player')`. */
export const Caller = createParamDecorator((_: unknown, context: ExecutionContext): Caller => {
  const { playerId, id: requestId, headers } = context.switchToHttp().getRequest<FastifyRequest>();
  if (playerId === null) throw new Error('@Caller() needs a route for players.');

  const key = String(headers['idempotency-key'] ?? '');
  if (key.length > MAX_KEY_LENGTH) {
    throw InvalidRequest.of('Idempotency-Key', `must be at most ${MAX_KEY_LENGTH} characters long`);
  }
  return { playerId, requestId, idempotencyKey: key || undefined };
});

export const RequestId = createParamDecorator(
  (_: unknown, context: ExecutionContext): string => context.switchToHttp().getRequest<FastifyRequest>().id,
);
