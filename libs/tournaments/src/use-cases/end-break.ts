import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { endBreak } from '../domain/rounds.js';
import type { Tournament } from '../domain/tournament.js';
import { OnTournament, TournamentRepository } from '../tournament.repository.js';

/** It changes nothing before its time. */
export class EndBreak extends OnTournament {}

@CommandHandler(EndBreak)
export class EndBreakHandler implements ICommandHandler<EndBreak> {
  constructor(private readonly tournaments: TournamentRepository) {}

  execute({ caller }: EndBreak): Promise<Tournament> {
    return this.tournaments.act(caller, { command: 'EndBreak' }, endBreak);
  }
}
