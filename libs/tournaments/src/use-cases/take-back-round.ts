import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Tournament as TournamentView } from '#contract';
import { EmptyBody } from '#http';
import { Director } from '../director.js';
import { takeBackRound } from '../domain/rounds.js';
import type { Tournament } from '../domain/tournament.js';
import { CallerOnTournament, TournamentCommand, TournamentRoute } from '../http/tournament-route.js';
import { OnTournament, TournamentRepository, type TournamentCaller } from '../tournament.repository.js';

export class TakeBackRound extends OnTournament {}

@CommandHandler(TakeBackRound)
export class TakeBackRoundHandler implements ICommandHandler<TakeBackRound> {
  constructor(
    private readonly tournaments: TournamentRepository,
    private readonly director: Director,
  ) {}

  async execute({ caller }: TakeBackRound): Promise<Tournament> {
    const { id } = await this.tournaments.act(caller, { command: 'TakeBackRound' }, takeBackRound);
    return this.director.keepGames(id);
  }
}

@Controller()
export class TakeBackRoundRoute extends TournamentRoute {
  @Post('v1/admin/tournaments/:tournamentId/take-back-round')
  @TournamentCommand('Unpair the last round, if it has no played result', [
    'tournament-not-started',
    'round-played',
  ])
  takeBackRound(
    @CallerOnTournament() caller: TournamentCaller,
    @Body() _body: EmptyBody,
  ): Promise<TournamentView> {
    return this.send(new TakeBackRound(caller));
  }
}
