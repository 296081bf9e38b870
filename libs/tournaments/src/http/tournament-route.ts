import { applyDecorators, createParamDecorator, type ExecutionContext, Inject } from '@nestjs/common';
import type { Command } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { ErrorCode, Tournament as TournamentView } from '#contract';
import { Endpoint, type EndpointOptions, callerOf, Route } from '#http';
import type { Tournament } from '../domain/tournament.js';
import { TournamentViews } from '../tournament-views.js';
import type { TournamentCaller } from '../tournament.repository.js';

const TOURNAMENT_ID = ApiParam({
  name: 'tournamentId',
  type: String,
  description: 'The id of the tournament.',
});

/** The tournament in the path, and who asks. */
export const CallerOnTournament = createParamDecorator(
  (_: unknown, context: ExecutionContext): TournamentCaller => {
    const request = context.switchToHttp().getRequest<FastifyRequest<{ Params: { tournamentId: string } }>>();
    return { tournamentId: request.params.tournamentId, ...callerOf(request) };
  },
);

/** A command on the tournament in the path. By default it is an organiser's, and is answered with the tournament. */
export function TournamentCommand(
  summary: string,
  problems: ErrorCode[],
  options: Partial<EndpointOptions> = {},
): MethodDecorator {
  return applyDecorators(
    TOURNAMENT_ID,
    Endpoint({
      summary,
      access: 'organiser',
      tag: 'Tournaments',
      reply: { description: 'The tournament after the command.', schema: 'Tournament' },
      problems: [
        'tournament-not-found',
        'tournament-over',
        ...problems,
        'too-large',
        'idempotency-key-reused',
      ],
      ...options,
    }),
  );
}

export function TournamentRead(
  summary: string,
  { problems = [], ...options }: Pick<EndpointOptions, 'reply'> & Partial<EndpointOptions>,
): MethodDecorator {
  return applyDecorators(
    TOURNAMENT_ID,
    Endpoint({
      summary,
      access: 'reader',
      tag: 'Tournaments',
      ...options,
      problems: ['tournament-not-found', ...problems],
    }),
  );
}

export abstract class TournamentRoute extends Route {
  @Inject(TournamentViews) protected readonly views!: TournamentViews;

  protected async send(command: Command<Tournament>): Promise<TournamentView> {
    return this.views.of(await this.commands.execute(command));
  }
}
