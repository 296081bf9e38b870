import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { Credentials, Tickets } from '#access';
import { RowRefused } from '#event-store';
import { Endpoint, Route } from '#http';
import { link } from '../domain/devices.js';
import { AlreadyLinked } from '../domain/refusals.js';
import { CallerOnAccount } from '../http/account-route.js';
import { IsTicket } from '../http/token.dto.js';
import { PLAYER } from '../player.aggregate.js';
import { type AccountCaller, PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'LinkRequest' })
class LinkBody {
  @IsTicket() ticket!: string;
}

export class LinkIdentity extends Command<void> {
  constructor(
    readonly caller: AccountCaller,
    readonly ticket: string,
  ) {
    super();
  }
}

@CommandHandler(LinkIdentity)
export class LinkIdentityHandler implements ICommandHandler<LinkIdentity> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly tickets: Tickets,
    private readonly credentials: Credentials,
  ) {}

  async execute({ caller, ticket }: LinkIdentity): Promise<void> {
    const identity = await this.tickets.read(ticket);
    try {
      await this.players.change(caller, 'LinkIdentity', link, { identity });
    } catch (error) {
      if (!(error instanceof RowRefused || error instanceof AlreadyLinked)) throw error;
      const isRepeat = (await this.credentials.find(PLAYER, identity))?.id === caller.playerId;
      if (!isRepeat) throw error instanceof RowRefused ? new AlreadyLinked('identity') : error;
    }
  }
}

@Controller()
export class LinkIdentityRoute extends Route {
  @Post('v1/me/identity')
  @Endpoint({
    summary: 'Link the caller to their account at the provider',
    access: 'player',
    tag: 'Sign-in',
    status: 204,
    reply: { description: 'They can now sign in on any device. A repeat changes nothing.' },
    problems: ['sign-in-failed', 'suspended', 'not-found', 'already-linked', 'too-large'],
  })
  linkIdentity(@CallerOnAccount() caller: AccountCaller, @Body() { ticket }: LinkBody): Promise<void> {
    return this.commands.execute(new LinkIdentity(caller, ticket));
  }
}
