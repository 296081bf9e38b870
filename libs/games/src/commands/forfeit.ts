import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { SYSTEM } from '#contract';
import { forfeit } from '../domain/forfeit.js';
import { type GameChange, GameRepository } from '../game.repository.js';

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
    const target = { gameId, actor: SYSTEM, requestId: uuidv7() };
    return this.games.execute(target, { command: 'Forfeit' }, (game) => forfeit(game, playerId));
  }
}
