import { Body, Controller, Post } from '@nestjs/common';
import { CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Tournament as TournamentView } from '#contract';
import { EmptyBody } from '#http';
import { Director } from '../director.js';
import type { Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, type TournamentCaller } from '../tournament.repository.js';
import { PairNextRound } from './pair-next-round.js';

/** An organiser's. The round's games exist by the reply. */
export class RequestNextRound extends OnTournament {}

@CommandHandler(RequestNextRound)
export class RequestNextRoundHandler implements ICommandHandler<RequestNextRound> {
  constructor(
    private readonly commands: CommandBus,
    private readonly director: Director,
  ) {}

  async execute({ caller }: RequestNextRound): Promise<Tournament> {
    const { id } = await this.commands.execute(new PairNextRound(caller));
    return this.director.direct(id);
  }
}

@Controller()
export class RequestNextRoundRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/next-round')
  @TournamentCommand('Pair the next round', ['tournament-not-started', 'round-not-finished'])
  pairNextRound(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new RequestNextRound(caller));
  }
}
