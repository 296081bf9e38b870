import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { bearerToken, Principals } from '#access';
import { Presence } from '#games';
import { queueOf, requesterOf } from '#http';
import { PlayerTokens } from '#players';
import { type Principal, principalOf } from '#principal';

/** Notes the player of each request that bears a token, also where its route asks for none. It goes after `queueReads`. */
export function notePresence(app: NestFastifyApplication): void {
  const [presence, tokens, principals] = [app.get(Presence), app.get(PlayerTokens), app.get(Principals)];
  const fastify = app.getHttpAdapter().getInstance();

  function see(by: Principal | null | undefined): void {
    if (by?.kind === 'player') presence.see(by.playerId);
  }

  function hold(by: Principal, { request, raw }: FastifyReply): void {
    const { gone } = requesterOf(request);
    if (by.kind !== 'player' || gone.aborted) return;

    const release = presence.hold(by.playerId);
    function end(): void {
      gone.removeEventListener('abort', end);
      raw.off('close', end);
      release();
    }
    gone.addEventListener('abort', end);
    raw.on('close', end);
  }

  /** Nothing else looks at the token of a cheap read that is public. If it cannot be looked up, the read goes on. */
  function seeBearer({ headers, routeOptions }: FastifyRequest): Promise<void> | undefined {
    const token = bearerToken(headers.authorization);
    if (!token || !routeOptions.url?.startsWith('/v1/')) return undefined;

    const player = tokens.recognise(token);
    see(player);
    if (player ?? principals.recogniseAdmin(token)) return undefined;
    return principals.anyone(token).then(see, () => undefined);
  }

  fastify.addHook('preHandler', (request, reply, done) => {
    const [kind, by] = [queueOf(request), request.requesterId && principalOf(request.requesterId)];
    if (by && kind === 'streams') hold(by, reply);
    else if (by) see(by);

    const lookUp = kind === 'cheapReads' ? seeBearer(request) : undefined;
    if (lookUp) void lookUp.then(() => done());
    else done();
  });
  // A command's token is looked up by the guard, which runs later.
  fastify.addHook('onSend', (request, _reply, payload, done) => {
    see(request.principal);
    done(null, payload);
  });
}
