import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Tournament } from '#contract';
import { Route } from '#http';
import { TournamentRead } from '../http/tournament-route.js';
import { TournamentViews } from '../tournament-views.js';
import { TournamentRepository } from '../tournament.repository.js';

export class GetTournament extends Query<Tournament> {
  constructor(readonly tournamentId: string) {
    super();
  }
}

/** From the fold that this node keeps, which costs one query for what is new. */
@QueryHandler(GetTournament)
export class GetTournamentHandler implements IQueryHandler<GetTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly views: TournamentViews,
  ) {}

  async execute({ tournamentId }: GetTournament): Promise<Tournament> {
    return this.views.of(await this.tournaments.require(tournamentId));
  }
}

@Controller()
export class GetTournamentRoute extends Route {
  @Get('v1/tournaments/:tournamentId')
  @TournamentRead('Read a tournament', {
    reply: { description: 'The tournament as it stands.', schema: 'Tournament' },
  })
  getTournament(@Param('tournamentId') id: string): Promise<Tournament> {
    return this.queries.execute(new GetTournament(id));
  }
}
