import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Tournament } from '../domain/tournament.js';
import { OnTournament, TournamentRepository } from '../tournament.repository.js';

/** It starts no game: the director does that. */
export class PairNextRound extends OnTournament {}

@CommandHandler(PairNextRound)
export class PairNextRoundHandler implements ICommandHandler<PairNextRound> {
  constructor(private readonly tournaments: TournamentRepository) {}

  execute({ caller }: PairNextRound): Promise<Tournament> {
    return this.tournaments.advance(caller);
  }
}
