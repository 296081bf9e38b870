import { addressOf, RouteOptions } from '#http';

/** The rate limit of a route that anyone may call and that costs more than a read, or that tells whether a code is in use. */
export const LimitedByAddress = RouteOptions({
  rateLimit: { max: 120, timeWindow: 60_000, keyGenerator: addressOf },
});
