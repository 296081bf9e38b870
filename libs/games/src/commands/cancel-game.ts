import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { cancelGame } from '../domain/cancel-game.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class CancelGame extends Command<GameChange> {
  constructor(readonly target: GameTarget) {
    super();
  }
}

@CommandHandler(CancelGame)
export class CancelGameHandler implements ICommandHandler<CancelGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ target }: CancelGame): Promise<GameChange> {
    return this.games.act(target, { command: 'CancelGame' }, (game, now) => cancelGame(game, target, now));
  }
}
