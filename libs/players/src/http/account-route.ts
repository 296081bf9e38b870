import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { ErrorCode } from '#contract';
import { Endpoint, type EndpointOptions, callerOf, playerIdOf } from '#http';
import type { AccountCaller } from '../player.repository.js';

/** The player in the path, or else the caller, and who asks. */
export const CallerOnAccount = createParamDecorator(
  (_: unknown, context: ExecutionContext): AccountCaller => {
    const request = context.switchToHttp().getRequest<FastifyRequest<{ Params: { playerId?: string } }>>();
    return { playerId: request.params.playerId ?? playerIdOf(request) ?? '', ...callerOf(request) };
  },
);

/** An admin's command on the player in the path. */
export function AccountCommand(summary: string, options: Partial<EndpointOptions> = {}): MethodDecorator {
  const problems: ErrorCode[] = ['player-not-found', ...(options.problems ?? []), 'too-large'];
  const reply = { description: 'The player after the command.', schema: 'Account' } as const;
  return applyDecorators(
    ApiParam({
      name: 'playerId',
      type: String,
      description: 'An id. A name will not do, as it can change hands.',
    }),
    Endpoint({ summary, access: 'admin', reply, ...options, problems }),
  );
}
