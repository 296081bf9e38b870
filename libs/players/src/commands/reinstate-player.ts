import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { reinstate } from '../domain/decisions.js';
import { type AccountTarget, PlayerRepository } from '../player.repository.js';

export class ReinstatePlayer extends Command<Account> {
  constructor(readonly target: AccountTarget) {
    super();
  }
}

@CommandHandler(ReinstatePlayer)
export class ReinstatePlayerHandler implements ICommandHandler<ReinstatePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ target }: ReinstatePlayer): Promise<Account> {
    return this.players.change(target, 'ReinstatePlayer', reinstate);
  }
}
