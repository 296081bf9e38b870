import { FASTIFY_ROUTE_CONFIG_METADATA } from '@nestjs/platform-fastify/constants.js';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import type { ToText } from './output/text.js';

type QueueName = 'commands' | 'reads' | 'cheapReads' | 'streams' | 'none';

declare module 'fastify' {
  interface FastifyContextConfig {
    toText?: ToText;
    /** With `format=html` it answers with a page, even a problem. */
    hasHtml?: boolean;
    /** Its reply has an `ETag`. */
    isTagged?: boolean;
    /** Its handler answers with a `Projected` value. */
    projected?: boolean;
    bodyLimit?: number;
    queue?: QueueName;
  }
}

/** Adds to what hooks find in `request.routeOptions.config`. Nest's `RouteConfig` would replace all that is there. */
export function RouteOptions(options: FastifyContextConfig): MethodDecorator {
  return (controller, method, descriptor) => {
    const handler = descriptor.value as object;
    const earlier = (Reflect.getMetadata(FASTIFY_ROUTE_CONFIG_METADATA, handler) ?? {}) as object;
    const twice = Object.keys(options).find((name) => name in earlier);
    if (twice)
      throw new Error(`${controller.constructor.name}.${String(method)} is given the option ${twice} twice.`);
    Reflect.defineMetadata(FASTIFY_ROUTE_CONFIG_METADATA, { ...earlier, ...options }, handler);
  };
}

/** A read takes its turn in the `ReadQueue`, unless its route says otherwise. */
export function queueOf({ method, routeOptions: { config, url } }: FastifyRequest): QueueName {
  if (url === undefined) return 'cheapReads';
  return config.queue ?? (method === 'GET' || method === 'HEAD' ? 'reads' : 'commands');
}
