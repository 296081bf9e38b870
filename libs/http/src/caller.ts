import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Caller, Principal } from '#principal';
import { InvalidRequest } from './input/invalid-request.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard, if it asked for a token. */
    principal: Principal | null;
  }
}

export const MAX_KEY_LENGTH = 255;

/** The `Caller` of a command, on a route that needs a token. */
export const CurrentCaller = createParamDecorator((_: unknown, context: ExecutionContext) =>
  callerOf(context.switchToHttp().getRequest()),
);

export function callerOf({ principal, id, headers }: FastifyRequest): Caller {
  if (!principal) throw new Error('A command needs a route that asks for a token.');

  const key = String(headers['idempotency-key'] ?? '');
  if (key.length > MAX_KEY_LENGTH) {
    throw InvalidRequest.of('Idempotency-Key', `must be at most ${MAX_KEY_LENGTH} characters long`);
  }
  return { by: principal, requestId: id, idempotencyKey: key || undefined };
}

/** The player who sent a request, if one did. */
export function playerIdOf({ principal }: FastifyRequest): string | undefined {
  return principal?.kind === 'player' ? principal.playerId : undefined;
}
