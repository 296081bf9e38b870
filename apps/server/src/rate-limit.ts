import rateLimit from '@fastify/rate-limit';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { bearerToken } from '#access';
import { PlayerTokens } from '#players';

class RateLimited extends Error {
  readonly code = 'rate-limited';

  constructor(wait: string) {
    super(`Too many requests. Try again in ${wait}.`);
  }
}

/** Each node counts for itself. A route can set a limit of its own with `@RouteOptions`. */
export async function limitRate(app: NestFastifyApplication): Promise<void> {
  const tokens = app.get(PlayerTokens);

  await app.register(rateLimit, {
    max: 1000,
    timeWindow: 1000,
    // An unknown token counts against its address, or made-up tokens would each get an allowance.
    keyGenerator: ({ headers, ip }) => {
      const token = bearerToken(headers.authorization);
      return (token && tokens.recognise(token)?.playerId) ?? ip;
    },
    errorResponseBuilder: (_request, { after }) => new RateLimited(after),
  });
}
