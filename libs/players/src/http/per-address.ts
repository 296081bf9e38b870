import { addressOf, RouteOptions } from '#http';

/** The rate limit of a route that anyone may call, and that costs more than a read. */
export const LimitedByAddress = RouteOptions({
  rateLimit: { max: 120, timeWindow: 60_000, keyGenerator: addressOf },
});
