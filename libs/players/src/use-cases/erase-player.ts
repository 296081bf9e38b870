import { Controller, Delete } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { Endpoint, Route } from '#http';
import { erasePerson } from '../domain/merges.js';
import { isFromOrganiser } from '../domain/provenance.js';
import { OrganisersToken } from '../domain/refusals.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { type AccountCaller, OnAccount, PlayerRepository } from '../player.repository.js';

export class ErasePlayer extends OnAccount {}

@CommandHandler(ErasePlayer)
export class ErasePlayerHandler implements ICommandHandler<ErasePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ caller }: ErasePlayer): Promise<Account> {
    // Where a token came from never changes, so it can be read before the decision.
    const history = caller.by.kind === 'player' ? await this.players.historyWithActors(caller.playerId) : [];

    return this.players.changeJointly(caller, 'ErasePlayer', (account, by, accounts) => {
      const events = erasePerson(account, by, accounts);
      if (by.kind === 'player' && isFromOrganiser(history, by.tokenId ?? Number(account.mainToken)))
        throw new OrganisersToken();
      return events;
    });
  }
}

@Controller()
export class ErasePlayerRoute extends Route {
  @Delete('v1/me')
  @Endpoint({
    summary: 'Erase the caller',
    access: 'renamer',
    tag: 'Players',
    status: 204,
    reply: { description: 'The name and the token are gone for good. Unfinished games have ended.' },
    problems: ['suspended'],
  })
  async eraseMe(@CallerOnAccount() caller: AccountCaller): Promise<void> {
    await this.commands.execute(new ErasePlayer(caller));
  }

  @Delete('v1/admin/players/:playerId')
  @AccountCommand('Erase a player, with every account that is merged with theirs', {
    isKeyed: true,
    status: 204,
    reply: { description: 'The name and the token are gone for good.' },
  })
  async erasePlayer(@CallerOnAccount() caller: AccountCaller): Promise<void> {
    await this.commands.execute(new ErasePlayer(caller));
  }
}
