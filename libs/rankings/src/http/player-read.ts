import { applyDecorators } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import type { Replies } from '#contract';
import { Endpoint } from '#http';

export function PlayerRead(summary: string, description: string, schema: keyof Replies): MethodDecorator {
  return applyDecorators(
    ApiParam({ name: 'player', description: 'An id or a name.' }),
    Endpoint({
      summary,
      access: 'reader',
      tag: 'Rankings',
      reply: { description, schema },
      problems: ['player-not-found'],
      projected: true,
    }),
  );
}
