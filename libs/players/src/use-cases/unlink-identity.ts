import { Controller, Delete } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { Endpoint, Route } from '#http';
import { unlink } from '../domain/devices.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { type AccountCaller, OnAccount, PlayerRepository } from '../player.repository.js';

const UNLINKED = {
  isKeyed: true,
  status: 204,
  reply: { description: 'The issuer and the subject are gone. Tokens go on working.' },
};

export class UnlinkIdentity extends OnAccount {}

@CommandHandler(UnlinkIdentity)
export class UnlinkIdentityHandler implements ICommandHandler<UnlinkIdentity> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ caller }: UnlinkIdentity): Promise<Account> {
    return this.players.change(caller, 'UnlinkIdentity', unlink);
  }
}

@Controller()
export class UnlinkIdentityRoute extends Route {
  @Delete('v1/me/identity')
  @Endpoint({
    summary: 'Unlink the caller from the provider',
    access: 'player',
    tag: 'Sign-in',
    problems: ['suspended'],
    ...UNLINKED,
  })
  async unlinkMe(@CallerOnAccount() caller: AccountCaller): Promise<void> {
    await this.commands.execute(new UnlinkIdentity(caller));
  }

  @Delete('v1/admin/players/:playerId/identity')
  @AccountCommand('Unlink a player from the provider', { access: 'organiser', ...UNLINKED })
  async unlinkPlayer(@CallerOnAccount() caller: AccountCaller): Promise<void> {
    await this.commands.execute(new UnlinkIdentity(caller));
  }
}
