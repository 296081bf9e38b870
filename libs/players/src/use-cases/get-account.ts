import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { Account } from '#contract';
import { Endpoint, Route } from '#http';
import { PlayerDirectory } from '../player-directory.js';
import { accountView } from '../player.entity.js';

export class GetAccount extends Query<Account> {
  constructor(readonly idOrName: string) {
    super();
  }
}

@QueryHandler(GetAccount)
export class GetAccountHandler implements IQueryHandler<GetAccount> {
  constructor(private readonly directory: PlayerDirectory) {}

  async execute({ idOrName }: GetAccount): Promise<Account> {
    return accountView(await this.directory.require(idOrName));
  }
}

@Controller()
export class GetAccountRoute extends Route {
  @Get('v1/admin/players/:playerId')
  @ApiParam({ name: 'playerId', description: 'An id or a name. Only an id finds an erased player.' })
  @Endpoint({
    summary: 'Read a player’s status',
    access: 'auditor',
    reply: { description: 'The player.', schema: 'Account' },
    problems: ['player-not-found'],
  })
  getAccount(@Param('playerId') idOrName: string): Promise<Account> {
    return this.queries.execute(new GetAccount(idOrName));
  }
}
