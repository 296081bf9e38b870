import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { endCard, endLink } from '../domain/cards.js';
import { type AccountCaller, PlayerRepository } from '../player.repository.js';

/** It has no route: a restore sends it, for what was replaced or used after the backup. */
export class EndCard extends Command<void> {
  constructor(
    readonly caller: AccountCaller,
    readonly what: 'card' | 'link',
  ) {
    super();
  }
}

@CommandHandler(EndCard)
export class EndCardHandler implements ICommandHandler<EndCard> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ caller, what }: EndCard): Promise<void> {
    await this.players.change(caller, `EndCard ${what}`, what === 'card' ? endCard : endLink);
  }
}
