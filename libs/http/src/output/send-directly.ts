import { Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

type Handler = (...parameters: unknown[]) => Promise<unknown>;

/**
 * Has Fastify send what a handler returns. A reply that Nest sends keeps its request alive in a WeakMap, through a
 * young collection. It replaces the handler, so it must be the first decorator to be applied.
 */
export const SendDirectly: MethodDecorator = (controller, name, descriptor: PropertyDescriptor) => {
  const handler = descriptor.value as Handler;
  Res()(controller, name, handler.length);
  descriptor.value = new Proxy(handler, {
    async apply(_, route, parameters: unknown[]) {
      void (parameters.at(-1) as FastifyReply).send(await handler.apply(route, parameters));
    },
  });
};
