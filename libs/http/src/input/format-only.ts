import { applyDecorators, type CanActivate, type ExecutionContext, UseGuards } from '@nestjs/common';
import { ApiQuery } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { FormatQuery } from '../output/text.js';
import { readQuery } from './input.pipe.js';

/** A route's own guard runs after the global one, so authentication still comes before shape. */
const GUARD: CanActivate = {
  canActivate(context: ExecutionContext): boolean {
    readQuery(FormatQuery, context.switchToHttp().getRequest<FastifyRequest>().query);
    return true;
  },
};

/** A route whose handler takes no query still takes `format`, and refuses any other parameter. */
export const FormatOnlyByDefault: MethodDecorator = (controller, name, descriptor) => {
  const parameters = Reflect.getMetadata('design:paramtypes', controller, name) as { prototype?: unknown }[];
  if (parameters.some(({ prototype }) => prototype instanceof FormatQuery)) return;

  applyDecorators(UseGuards(GUARD), ApiQuery({ type: FormatQuery }))(controller, name, descriptor);
};
