import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { suspend } from '../domain/decisions.js';
import { type AccountTarget, PlayerRepository } from '../player.repository.js';

export class SuspendPlayer extends Command<Account> {
  constructor(readonly target: AccountTarget) {
    super();
  }
}

@CommandHandler(SuspendPlayer)
export class SuspendPlayerHandler implements ICommandHandler<SuspendPlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ target }: SuspendPlayer): Promise<Account> {
    return this.players.change(target, 'SuspendPlayer', suspend);
  }
}
