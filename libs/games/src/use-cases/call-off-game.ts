import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { annul } from '../domain/adjudicate.js';
import { isUnfinished } from '../domain/game.js';
import { type GameChange, GameRepository, OnGame } from '../game.repository.js';

/** A tournament annuls a game that it no longer needs. One that has ended meanwhile is left alone. */
export class CallOffGame extends OnGame {}

@CommandHandler(CallOffGame)
export class CallOffGameHandler implements ICommandHandler<CallOffGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller }: CallOffGame): Promise<GameChange> {
    return this.games.act(caller, { command: 'AnnulGame' }, (game, now) =>
      isUnfinished(game) ? annul(game, caller, now) : [],
    );
  }
}
