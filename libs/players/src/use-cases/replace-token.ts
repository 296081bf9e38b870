import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { newToken, tokenInUse } from '#access';
import type { NewToken } from '#contract';
import { EmptyBody, Endpoint, Route } from '#http';
import { replaceToken } from '../domain/decisions.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { IsNewToken } from '../http/token.dto.js';
import { PlayerTokens } from '../player-tokens.js';
import { type AccountCaller, PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'NewTokenRequest' })
class NewTokenBody {
  @IsNewToken() token?: string;
}

export class ReplaceToken extends Command<NewToken> {
  constructor(
    readonly caller: AccountCaller,
    readonly token = newToken(),
  ) {
    super();
  }
}

@CommandHandler(ReplaceToken)
export class ReplaceTokenHandler implements ICommandHandler<ReplaceToken> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly tokens: PlayerTokens,
  ) {}

  async execute({ caller, token }: ReplaceToken): Promise<NewToken> {
    if (await this.isReplaced(caller, token)) return { token };
    try {
      await this.players.change(caller, 'ReplaceToken', replaceToken, { token });
    } catch (error) {
      // Another attempt may have overtaken this one.
      if (!(await this.isReplaced(caller, token))) throw error;
    }
    return { token };
  }

  private async isReplaced({ playerId }: AccountCaller, token: string): Promise<boolean> {
    const owner = await this.tokens.authenticate(token);
    if (owner && (owner.playerId !== playerId || owner.tokenId)) throw tokenInUse();
    return owner !== undefined;
  }
}

@Controller()
export class ReplaceTokenRoute extends Route {
  @Post('v1/me/token')
  @Endpoint({
    summary: 'Replace the caller’s token',
    access: 'replacer',
    tag: 'Players',
    reply: { description: 'The new token. All the others stop working.', schema: 'NewToken' },
    problems: ['too-large'],
  })
  replaceMyToken(
    @CallerOnAccount() caller: AccountCaller,
    @Body() { token }: NewTokenBody,
  ): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken(caller, token));
  }

  @Post('v1/admin/players/:playerId/token')
  @AccountCommand('Replace a player’s token', {
    access: 'organiser',
    reply: {
      description: 'The new token. The player’s others end, and so does their link to the provider.',
      schema: 'NewToken',
    },
  })
  replaceToken(@CallerOnAccount() caller: AccountCaller, @Body() _body: EmptyBody): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken(caller));
  }
}
