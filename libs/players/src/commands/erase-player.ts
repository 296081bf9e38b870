import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { erase } from '../domain/decisions.js';
import { type AccountTarget, PlayerRepository } from '../player.repository.js';

export class ErasePlayer extends Command<Account> {
  constructor(readonly target: AccountTarget) {
    super();
  }
}

@CommandHandler(ErasePlayer)
export class ErasePlayerHandler implements ICommandHandler<ErasePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ target }: ErasePlayer): Promise<Account> {
    return this.players.change(target, 'ErasePlayer', erase);
  }
}
