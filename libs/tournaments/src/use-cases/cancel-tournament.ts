import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Tournament as TournamentView } from '#contract';
import { EmptyBody } from '#http';
import { Director } from '../director.js';
import { cancel } from '../domain/rounds.js';
import type { Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

export class CancelTournament extends OnTournament {}

@CommandHandler(CancelTournament)
export class CancelTournamentHandler implements ICommandHandler<CancelTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
  ) {}

  async execute({ caller }: CancelTournament): Promise<Tournament> {
    const { id } = await this.tournaments.act(caller, { command: 'CancelTournament' }, cancel);
    return this.director.keepGames(id);
  }
}

@Controller()
export class CancelTournamentRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/cancel')
  @TournamentCommand('Cancel a tournament, and its live games', [])
  cancelTournament(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new CancelTournament(caller));
  }
}
