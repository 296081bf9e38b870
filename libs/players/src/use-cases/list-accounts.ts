import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import { type Account, type Page, PLAYER_STATUSES, type PlayerStatus } from '#contract';
import { Endpoint, Route, toPage } from '#http';
import { PlayerListQuery } from '../http/player-list.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { accountView } from '../player.entity.js';

class AccountListQuery extends PlayerListQuery {
  @ApiProperty({ description: 'Only players in this state.' })
  @IsOptional()
  @IsIn(PLAYER_STATUSES)
  status?: PlayerStatus;
}

export class ListAccounts extends Query<Page<Account>> {
  constructor(readonly filter: AccountListQuery) {
    super();
  }
}

@QueryHandler(ListAccounts)
export class ListAccountsHandler implements IQueryHandler<ListAccounts> {
  constructor(private readonly directory: PlayerDirectory) {}

  async execute({ filter }: ListAccounts): Promise<Page<Account>> {
    return toPage((await this.directory.list(filter)).map(accountView), filter.limit, ({ id }) => id);
  }
}

@Controller()
export class ListAccountsRoute extends Route {
  @Get('v1/admin/players')
  @Endpoint({
    summary: 'List players',
    access: 'auditor',
    reply: { description: 'Players, in the order in which they registered.', schema: 'AccountPage' },
  })
  listPlayers(@QueryString() filter: AccountListQuery): Promise<Page<Account>> {
    return this.queries.execute(new ListAccounts(filter));
  }
}
