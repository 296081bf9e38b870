import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { VoidReason } from '#contract';
import { voidGame } from '../domain/void-game.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class VoidGame extends Command<GameChange> {
  constructor(
    readonly target: GameTarget,
    readonly reason: VoidReason,
  ) {
    super();
  }
}

@CommandHandler(VoidGame)
export class VoidGameHandler implements ICommandHandler<VoidGame> {
  constructor(private readonly games: GameRepository) {}

  execute({ target, reason }: VoidGame): Promise<GameChange> {
    return this.games.act(target, { command: 'VoidGame', reason }, (game) => voidGame(game, target, reason));
  }
}
