import { type ArgumentsHost, Catch, type ExceptionFilter, Logger } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type ErrorCode, type Problem, readId } from '#contract';
import { MissingEvent } from '#event-store';
import { UnknownPlayer } from '#principal';
import { playerIdOf } from '../caller.js';
import { sendProblemPage, wantsHtml } from './html.js';
import { problem, problemFor } from './problem.js';
import { RateLimited } from './refusals.js';
import { PLAIN_TEXT, wantsText } from './text.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set once it has been answered with a problem. */
    problemCode: ErrorCode | null;
  }
}

/** Answers every failure as a problem, and logs it. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  private readonly logger = new Logger('Http');

  constructor(
    private readonly isUnavailable: (error: unknown) => boolean,
    private readonly damage?: {
      isDamage(error: unknown): boolean;
      note(error: Error): void;
      readonly remedy: string;
    },
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.answer(error, host.switchToHttp().getRequest(), host.switchToHttp().getResponse());
  }

  answer(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const body =
      problemFor(isOwnRegistrationMissing(error, request) ? new UnknownPlayer() : error) ??
      this.unexpected(error, request);
    if (
      body.status < 500 &&
      !['GET', 'HEAD', 'OPTIONS'].includes(request.method) &&
      body.code !== 'rate-limited'
    ) {
      // Only an id: what stands in its place could be a token.
      const game = readId((request.params as { id?: string } | null)?.id ?? '');
      this.logger.log({
        msg: 'Command refused',
        code: body.code,
        ...whereOf(request),
        player: playerIdOf(request) ?? null,
        game,
      });
    }

    request.problemCode = body.code;
    reply.status(body.status).header('X-Request-Id', request.id);
    if (body.status === 401) reply.header('WWW-Authenticate', 'Bearer');
    if (body.status === 503) reply.header('Retry-After', 1);
    if (error instanceof RateLimited) reply.header('Retry-After', error.seconds);
    if (wantsHtml(request)) sendProblemPage(reply, body);
    else if (wantsText(request)) void reply.type(PLAIN_TEXT).send(`${body.detail}\n`);
    else void reply.type('application/problem+json').send(JSON.stringify(body));
  }

  /** Only the message or the stack is logged: a failed query also carries its parameters, names among them. */
  private unexpected(error: unknown, request: FastifyRequest): Problem {
    const retry = `Try again in a moment${request.headers['idempotency-key'] ? ', with the same Idempotency-Key' : ''}.`;
    if (this.damage?.isDamage(error)) {
      // It is logged once, by whoever opened the database.
      this.damage.note(error as Error);
      return problem(
        'internal',
        `The database is damaged, so tell whoever runs the service. ${this.damage.remedy}`,
      );
    }
    if (this.isUnavailable(error)) {
      this.logger.warn({ msg: `The database is unavailable: ${String(error)}`, ...whereOf(request) });
      return problem('unavailable', `The database cannot be reached, or cannot store anything. ${retry}`);
    }
    this.logger.error({
      msg: String(error),
      stack: (error as Partial<Error> | null)?.stack,
      ...whereOf(request),
    });
    return problem('internal', `The service failed on request ${request.id}. ${retry}`);
  }
}

/** After a failover, a node can still know the token of a player whom the log has lost. */
function isOwnRegistrationMissing(error: unknown, { principal }: FastifyRequest): boolean {
  return (
    error instanceof MissingEvent &&
    principal?.kind === 'player' &&
    error.stream === principal.registration?.stream
  );
}

function whereOf(request: FastifyRequest): object {
  return { requestId: request.id, route: request.routeOptions.url };
}
