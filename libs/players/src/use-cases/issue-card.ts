import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { cardCredential, Credentials, newToken } from '#access';
import type { Card } from '#contract';
import { Endpoint, Route } from '#http';
import { cardFor, explainCardInUse } from '../cards.js';
import { issueCard } from '../domain/cards.js';
import { CallerOnAccount } from '../http/account-route.js';
import { CardBody } from '../http/card.dto.js';
import { LimitedByAddress } from '../http/per-address.js';
import { PLAYER } from '../player.aggregate.js';
import { type AccountCaller, PlayerRepository } from '../player.repository.js';

export class IssueCard extends Command<Card> {
  constructor(
    readonly caller: AccountCaller,
    readonly supplied: Partial<Card> = {},
  ) {
    super();
  }
}

@CommandHandler(IssueCard)
export class IssueCardHandler implements ICommandHandler<IssueCard> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly credentials: Credentials,
  ) {}

  async execute({ caller, supplied: { code, linkSecret } }: IssueCard): Promise<Card> {
    const card = cardFor({ token: newToken(), code, linkSecret }, caller.requestId);
    const known = code && linkSecret ? await this.credentials.find(PLAYER, cardCredential(card)) : undefined;

    await this.players
      .change(
        caller,
        'IssueCard',
        (account, by) => {
          const events = issueCard(account, by);
          // A repeat must not bring a used link back.
          return known?.id === account.id && known.version === account.card?.version ? [] : events;
        },
        { card },
      )
      .catch((error: unknown) => {
        throw explainCardInUse(error);
      });
    return card;
  }
}

@Controller()
export class IssueCardRoute extends Route {
  @Post('v1/me/code')
  @LimitedByAddress
  @Endpoint({
    summary: 'Replace the caller’s code and link',
    access: 'player',
    tag: 'Sign-in',
    reply: { description: 'The new ones. No device is signed out.', schema: 'Card' },
    problems: ['too-large'],
  })
  replaceMyCode(@CallerOnAccount() caller: AccountCaller, @Body() body: CardBody): Promise<Card> {
    return this.commands.execute(new IssueCard(caller, body));
  }
}
