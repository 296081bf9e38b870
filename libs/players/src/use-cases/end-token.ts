import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Endpoint, Route } from '#http';
import { endToken } from '../domain/devices.js';
import { CallerOnAccount } from '../http/account-route.js';
import { type AccountCaller, PlayerRepository } from '../player.repository.js';

export class EndToken extends Command<void> {
  constructor(
    readonly caller: AccountCaller,
    readonly tokenId: number,
  ) {
    super();
  }
}

@CommandHandler(EndToken)
export class EndTokenHandler implements ICommandHandler<EndToken> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ caller, tokenId }: EndToken): Promise<void> {
    await this.players.change(caller, `EndToken ${tokenId}`, (account, by) => endToken(account, by, tokenId));
  }
}

@Controller()
export class EndTokenRoute extends Route {
  @Delete('v1/me/tokens/:tokenId')
  @Endpoint({
    summary: 'End one of the caller’s tokens',
    access: 'player',
    tag: 'Players',
    isKeyed: true,
    status: 204,
    reply: { description: 'It has stopped working, and the others go on.' },
    problems: ['not-found'],
  })
  endToken(@CallerOnAccount() caller: AccountCaller, @Param('tokenId') tokenId: string): Promise<void> {
    return this.commands.execute(new EndToken(caller, Number(tokenId)));
  }
}
