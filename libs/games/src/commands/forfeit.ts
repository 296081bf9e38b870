import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { forfeit } from '../domain/forfeit.js';
import { bySystem, type GameChange, GameRepository } from '../game.repository.js';

export class Forfeit extends Command<GameChange> {
  constructor(
    readonly gameId: string,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(Forfeit)
export class ForfeitHandler implements ICommandHandler<Forfeit> {
  constructor(private readonly games: GameRepository) {}

  execute({ gameId, playerId }: Forfeit): Promise<GameChange> {
    return this.games.act(bySystem(gameId), { command: 'Forfeit' }, (game, now) =>
      forfeit(game, playerId, now),
    );
  }
}
