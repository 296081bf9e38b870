import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Tournament as TournamentView } from '#contract';
import { EmptyBody } from '#http';
import { Director } from '../director.js';
import { finish } from '../domain/rounds.js';
import type { Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

export class FinishTournament extends OnTournament {}

@CommandHandler(FinishTournament)
export class FinishTournamentHandler implements ICommandHandler<FinishTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
  ) {}

  async execute({ caller }: FinishTournament): Promise<Tournament> {
    const { id } = await this.tournaments.act(caller, { command: 'FinishTournament' }, finish);
    return this.director.keepGames(id);
  }
}

@Controller()
export class FinishTournamentRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/finish')
  @TournamentCommand('End a Swiss or a round robin after its last complete round', [
    'tournament-not-started',
    'round-not-finished',
    'knockout-needs-final',
  ])
  finishTournament(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new FinishTournament(caller));
  }
}
