import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { unvoidGame } from '../domain/void-game.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class UnvoidGame extends Command<GameChange> {
  constructor(readonly target: GameTarget) {
    super();
  }
}

@CommandHandler(UnvoidGame)
export class UnvoidGameHandler implements ICommandHandler<UnvoidGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ target }: UnvoidGame): Promise<GameChange> {
    return this.games.act(target, { command: 'UnvoidGame' }, (game) => unvoidGame(game, target));
  }
}
