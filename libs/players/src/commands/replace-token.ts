import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { hashToken, newToken } from '#access';
import type { NewToken } from '#contract';
import { replaceToken } from '../domain/decisions.js';
import { type AccountTarget, PlayerRepository } from '../player.repository.js';

export class ReplaceToken extends Command<NewToken> {
  constructor(readonly target: AccountTarget) {
    super();
  }
}

@CommandHandler(ReplaceToken)
export class ReplaceTokenHandler implements ICommandHandler<ReplaceToken> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ target }: ReplaceToken): Promise<NewToken> {
    const token = newToken();
    await this.players.change(target, 'ReplaceToken', replaceToken, { tokenHash: hashToken(token) });
    return { token };
  }
}
