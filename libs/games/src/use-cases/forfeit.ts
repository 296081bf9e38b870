import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { forfeit } from '../domain/forfeit.js';
import { type GameChange, GameRepository, type GameCaller } from '../game.repository.js';

export class Forfeit extends Command<GameChange> {
  constructor(
    readonly caller: GameCaller,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(Forfeit)
export class ForfeitHandler implements ICommandHandler<Forfeit> {
  constructor(private readonly games: GameRepository) {}

  execute({ caller, playerId }: Forfeit): Promise<GameChange> {
    return this.games.act(caller, { command: 'Forfeit' }, (game, now) => forfeit(game, playerId, now));
  }
}
