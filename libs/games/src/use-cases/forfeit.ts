import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { forfeit } from '../domain/forfeit.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class Forfeit extends Command<GameChange> {
  constructor(
    readonly target: GameTarget,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(Forfeit)
export class ForfeitHandler implements ICommandHandler<Forfeit> {
  constructor(private readonly games: GameRepository) {}

  execute({ target, playerId }: Forfeit): Promise<GameChange> {
    return this.games.act(target, { command: 'Forfeit' }, (game, now) => forfeit(game, playerId, now));
  }
}
