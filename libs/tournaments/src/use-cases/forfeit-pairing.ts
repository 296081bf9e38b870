import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { forfeitPairing } from '../domain/forfeits.js';
import type { Tournament } from '../domain/tournament.js';
import { OnTournament, type TournamentCaller, TournamentRepository } from '../tournament.repository.js';

/** The director's, once a player who has withdrawn has no game in play. */
export class ForfeitPairing extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly pairing: number,
  ) {
    super(caller);
  }
}

@CommandHandler(ForfeitPairing)
export class ForfeitPairingHandler implements ICommandHandler<ForfeitPairing> {
  constructor(private readonly tournaments: TournamentRepository) {}

  execute({ caller, pairing }: ForfeitPairing): Promise<Tournament> {
    return this.tournaments.act(caller, { command: 'ForfeitPairing' }, (tournament) =>
      forfeitPairing(tournament, pairing),
    );
  }
}
