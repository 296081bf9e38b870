import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type GameReport, scoreGame } from '../domain/scoring.js';
import type { Tournament } from '../domain/tournament.js';
import { OnTournament, type TournamentCaller, TournamentRepository } from '../tournament.repository.js';

export class ScoreGame extends OnTournament {
  constructor(
    caller: TournamentCaller,
    readonly report: GameReport,
  ) {
    super(caller);
  }
}

@CommandHandler(ScoreGame)
export class ScoreGameHandler implements ICommandHandler<ScoreGame> {
  constructor(private readonly tournaments: TournamentRepository) {}

  execute({ caller, report }: ScoreGame): Promise<Tournament> {
    return this.tournaments.act(caller, { command: 'ScoreGame' }, (tournament) =>
      scoreGame(tournament, report),
    );
  }
}
