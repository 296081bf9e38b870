import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';

/** The rate limit of a route that anyone may call, and that costs more than a read. */
export const LimitedByAddress = RouteConfig({
  rateLimit: { max: 120, timeWindow: 60_000, keyGenerator: ({ ip }: FastifyRequest): string => ip },
});
