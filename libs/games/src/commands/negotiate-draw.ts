import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { DrawAction } from '#contract';
import { negotiateDraw } from '../domain/negotiate-draw.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class NegotiateDraw extends Command<GameChange> {
  constructor(
    readonly target: GameTarget,
    readonly action: DrawAction,
  ) {
    super();
  }
}

@CommandHandler(NegotiateDraw)
export class NegotiateDrawHandler implements ICommandHandler<NegotiateDraw> {
  constructor(private readonly games: GameRepository) {}

  execute({ target, action }: NegotiateDraw): Promise<GameChange> {
    return this.games.act(target, { command: 'NegotiateDraw', action }, (game, now) =>
      negotiateDraw(game, target, action, now),
    );
  }
}
