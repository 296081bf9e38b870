import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { resign } from '../domain/resign.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class Resign extends Command<GameChange> {
  constructor(readonly target: GameTarget) {
    super();
  }
}

@CommandHandler(Resign)
export class ResignHandler implements ICommandHandler<Resign> {
  constructor(private readonly games: GameRepository) {}

  execute({ target }: Resign): Promise<GameChange> {
    return this.games.act(target, { command: 'Resign' }, (game, now) => resign(game, target, now));
  }
}
