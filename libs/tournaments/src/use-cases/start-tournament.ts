import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler, QueryBus } from '@nestjs/cqrs';
import type { Tournament as TournamentView } from '#contract';
import { EmptyBody } from '#http';
import { GetRatings } from '#rankings';
import { Director } from '../director.js';
import { start } from '../domain/rounds.js';
import { activePlayers, type Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

export class StartTournament extends OnTournament {}

@CommandHandler(StartTournament)
export class StartTournamentHandler implements ICommandHandler<StartTournament> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
    private readonly queries: QueryBus,
  ) {}

  async execute({ caller }: StartTournament): Promise<Tournament> {
    const ratings = await this.queries.execute(
      new GetRatings(activePlayers(await this.tournaments.require(caller.tournamentId))),
    );
    const { id } = await this.tournaments.act(caller, { command: 'StartTournament' }, (tournament) =>
      start(tournament, ratings),
    );
    return this.director.direct(id);
  }
}

@Controller()
export class StartTournamentRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/start')
  @TournamentCommand('Seed the players, and pair the first round', ['tournament-started', 'too-few-players'])
  startTournament(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new StartTournament(caller));
  }
}
