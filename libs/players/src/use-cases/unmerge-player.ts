import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { EmptyBody, Route } from '#http';
import { unmerge } from '../domain/merges.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { type AccountCaller, OnAccount, PlayerRepository } from '../player.repository.js';

export class UnmergePlayer extends OnAccount {}

@CommandHandler(UnmergePlayer)
export class UnmergePlayerHandler implements ICommandHandler<UnmergePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ caller }: UnmergePlayer): Promise<Account> {
    return this.players.changeJointly(caller, 'UnmergePlayer', unmerge);
  }
}

@Controller()
export class UnmergePlayerRoute extends Route {
  @Post('v1/admin/players/:playerId/unmerge')
  @AccountCommand('Undo a merge, and open the account again', { isKeyed: true })
  unmergePlayer(@CallerOnAccount() caller: AccountCaller, @Body() _body: EmptyBody): Promise<Account> {
    return this.commands.execute(new UnmergePlayer(caller));
  }
}
