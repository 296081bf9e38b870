import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { EmptyBody, Route } from '#http';
import { reinstate } from '../domain/decisions.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { type AccountCaller, OnAccount, PlayerRepository } from '../player.repository.js';

export class ReinstatePlayer extends OnAccount {}

@CommandHandler(ReinstatePlayer)
export class ReinstatePlayerHandler implements ICommandHandler<ReinstatePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ caller }: ReinstatePlayer): Promise<Account> {
    return this.players.change(caller, 'ReinstatePlayer', reinstate);
  }
}

@Controller()
export class ReinstatePlayerRoute extends Route {
  @Post('v1/admin/players/:playerId/reinstate')
  @AccountCommand('Lift a suspension', { isKeyed: true })
  reinstatePlayer(@CallerOnAccount() caller: AccountCaller, @Body() _body: EmptyBody): Promise<Account> {
    return this.commands.execute(new ReinstatePlayer(caller));
  }
}
