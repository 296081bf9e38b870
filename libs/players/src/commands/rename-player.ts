import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { rename } from '../domain/decisions.js';
import { type AccountTarget, PlayerRepository } from '../player.repository.js';
import { NameTaken } from '../domain/refusals.js';

export class RenamePlayer extends Command<Account> {
  constructor(
    readonly target: AccountTarget,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RenamePlayer)
export class RenamePlayerHandler implements ICommandHandler<RenamePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ target, name }: RenamePlayer): Promise<Account> {
    try {
      return await this.players.change(target, 'RenamePlayer', rename, { name });
    } catch (error) {
      throw (error as { constraint?: string }).constraint === 'players_name_key_key'
        ? new NameTaken(name)
        : error;
    }
  }
}
