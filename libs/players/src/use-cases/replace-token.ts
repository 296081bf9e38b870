import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { newToken, tokenInUse } from '#access';
import type { NewToken } from '#contract';
import { Endpoint, Route } from '#http';
import { cardFor, Cards, explainCardInUse } from '../cards.js';
import { grant } from '../domain/account.js';
import { type Decision, replaceToken } from '../domain/decisions.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { NewTokenBody } from '../http/card.dto.js';
import { DeviceName } from '../http/device.js';
import { LimitedByAddress } from '../http/per-address.js';
import { PlayerTokens } from '../player-tokens.js';
import { type AccountCaller, PlayerRepository, readPlayerId } from '../player.repository.js';

export class ReplaceToken extends Command<NewToken> {
  constructor(
    readonly caller: AccountCaller,
    readonly supplied: NewTokenBody,
    readonly device?: string,
  ) {
    super();
  }
}

@CommandHandler(ReplaceToken)
export class ReplaceTokenHandler implements ICommandHandler<ReplaceToken> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly tokens: PlayerTokens,
    private readonly cards: Cards,
  ) {}

  async execute({
    caller,
    supplied: { token = newToken(), code, linkSecret },
    device,
  }: ReplaceToken): Promise<NewToken> {
    const request = { id: caller.playerId, token, code, linkSecret };
    const hasCard = caller.by.kind === 'admin' || (code ?? linkSecret) !== undefined;
    const card = hasCard ? cardFor(request, caller.requestId) : undefined;
    // The card comes through the new token, since the one that asked has ended by then.
    const decide: Decision = (account, by) => [
      ...replaceToken(account, by),
      ...(card ? [grant('CardIssued', account)] : []),
    ];

    if (!(await this.isReplaced(caller, token))) {
      try {
        await this.players.change(caller, 'ReplaceToken', decide, { token, card, device });
        return { token, ...card };
      } catch (error) {
        // Another attempt may have overtaken this one.
        if (!(await this.isReplaced(caller, token))) throw explainCardInUse(error);
      }
    }
    const { state } = await this.players.load(caller.playerId);
    const [recalled] = hasCard ? await this.cards.recall([request], Number(state?.mainToken)) : [];
    return { token, ...recalled };
  }

  private async isReplaced({ playerId }: AccountCaller, token: string): Promise<boolean> {
    const owner = await this.tokens.ownerOf(token);
    if (owner && (owner.playerId !== playerId || owner.tokenId)) throw tokenInUse();
    return owner !== undefined;
  }
}

@Controller()
export class ReplaceTokenRoute extends Route {
  @Post('v1/me/token')
  @LimitedByAddress
  @Endpoint({
    summary: 'Replace the caller’s token',
    description: 'The caller’s other tokens, and their card, stop working.',
    access: 'replacer',
    tag: 'Players',
    reply: {
      description: 'The new token. All the others stop working, and so does the card.',
      schema: 'NewToken',
    },
    problems: ['too-large'],
  })
  replaceMyToken(
    @CallerOnAccount() caller: AccountCaller,
    @DeviceName() device: string | undefined,
    @Body() body: NewTokenBody,
  ): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken(caller, body, device));
  }

  @Post('v1/admin/players/:playerId/token')
  @AccountCommand('Replace a player’s token', {
    access: 'organiser',
    problems: ['player-merged'],
    reply: {
      description: 'The new token and card. The old ones end, and so does the link to the provider.',
      schema: 'NewToken',
    },
  })
  replaceToken(@CallerOnAccount() caller: AccountCaller, @Body() body: NewTokenBody): Promise<NewToken> {
    return this.commands.execute(
      new ReplaceToken({ ...caller, playerId: readPlayerId(caller.playerId) }, body),
    );
  }
}
