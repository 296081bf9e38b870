import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { dropDisc } from '../domain/drop-disc.js';
import { type GameChange, GameRepository, type GameTarget } from '../game.repository.js';

export class DropDisc extends Command<GameChange> {
  constructor(
    readonly target: GameTarget,
    readonly column: number,
  ) {
    super();
  }
}

@CommandHandler(DropDisc)
export class DropDiscHandler implements ICommandHandler<DropDisc> {
  constructor(private readonly games: GameRepository) {}

  execute({ target, column }: DropDisc): Promise<GameChange> {
    return this.games.act(target, { command: 'DropDisc', column }, (game, now) =>
      dropDisc(game, target, column, now),
    );
  }
}
