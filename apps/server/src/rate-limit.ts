import rateLimit from '@fastify/rate-limit';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { bearerToken, Principals } from '#access';
import { addressOf, queueOf, RateLimited } from '#http';
import { PlayerTokens } from '#players';

/** Each node counts for itself. A route can set a limit of its own with `@RouteOptions`. */
export async function limitRate(app: NestFastifyApplication): Promise<void> {
  const [tokens, principals] = [app.get(PlayerTokens), app.get(Principals)];

  await app.register(rateLimit, {
    max: 1000,
    timeWindow: 1000,
    keyGenerator: (request) => {
      const token = bearerToken(request.headers.authorization);
      // An unknown token counts against its address, or made-up tokens would each get an allowance.
      const caller =
        (token && (tokens.recognise(token)?.playerId ?? principals.recogniseAdmin(token))) ??
        addressOf(request);
      // Reads use up no command's allowance, nor the web app's files that of the reads which follow them.
      const kind =
        queueOf(request) === 'commands'
          ? 'commands'
          : request.routeOptions.url?.startsWith('/v1/')
            ? 'reads'
            : 'files';
      return `${caller} ${kind}`;
    },
    errorResponseBuilder: (_request, { ttl }) => new RateLimited('Too many requests.', Math.ceil(ttl / 1000)),
  });
}
