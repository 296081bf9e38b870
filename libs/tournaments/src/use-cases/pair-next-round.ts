import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Tournament as TournamentView } from '#contract';
import { EmptyBody } from '#http';
import { Director } from '../director.js';
import type { Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

export class PairNextRound extends OnTournament {}

@CommandHandler(PairNextRound)
export class PairNextRoundHandler implements ICommandHandler<PairNextRound> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
  ) {}

  async execute({ caller }: PairNextRound): Promise<Tournament> {
    const { id } = await this.tournaments.advance(caller);
    return this.director.direct(id);
  }
}

@Controller()
export class PairNextRoundRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/next-round')
  @TournamentCommand('Pair the next round', ['tournament-not-started', 'round-not-finished'])
  pairNextRound(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new PairNextRound(caller));
  }
}
