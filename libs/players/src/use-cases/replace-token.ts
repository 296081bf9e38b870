import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { hashToken, newToken } from '#access';
import type { NewToken } from '#contract';
import { EmptyBody, Endpoint, Route } from '#http';
import { replaceToken } from '../domain/decisions.js';
import { AccountCommand, Target } from '../http/account-route.js';
import { type AccountTarget, OnAccount, PlayerRepository } from '../player.repository.js';

export class ReplaceToken extends OnAccount<NewToken> {}

@CommandHandler(ReplaceToken)
export class ReplaceTokenHandler implements ICommandHandler<ReplaceToken> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ target }: ReplaceToken): Promise<NewToken> {
    const token = newToken();
    await this.players.change(target, 'ReplaceToken', replaceToken, { tokenHash: hashToken(token) });
    return { token };
  }
}

@Controller()
export class ReplaceTokenRoute extends Route {
  @Post('v1/me/token')
  @Endpoint({
    summary: 'Replace the caller’s token',
    access: 'player',
    tag: 'Players',
    reply: { description: 'The new token. The old one stops working.', schema: 'NewToken' },
    problems: ['too-large'],
  })
  replaceMyToken(@Target() target: AccountTarget, @Body() _body: EmptyBody): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken(target));
  }

  @Post('v1/admin/players/:playerId/token')
  @AccountCommand('Replace a player’s token', {
    reply: { description: 'The new token.', schema: 'NewToken' },
  })
  replaceToken(@Target() target: AccountTarget, @Body() _body: EmptyBody): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken(target));
  }
}
