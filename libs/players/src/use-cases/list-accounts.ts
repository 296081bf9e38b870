import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { InjectRepository } from '@nestjs/typeorm';
import { IsIn, IsOptional } from 'class-validator';
import { MoreThan, Repository } from 'typeorm';
import { type Account, type Page, PLAYER_STATUSES, type PlayerStatus } from '#contract';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, Route, toPage } from '#http';
import { accountView, PlayerRow } from '../player.entity.js';

class AccountListQuery extends PageQuery {
  @ApiProperty({ description: 'Only players in this state.' })
  @IsOptional()
  @IsIn(PLAYER_STATUSES)
  status?: PlayerStatus;

  @IsCursor(ID_CURSOR) cursor?: string;
}

export class ListAccounts extends Query<Page<Account>> {
  constructor(readonly filter: AccountListQuery) {
    super();
  }
}

@QueryHandler(ListAccounts)
export class ListAccountsHandler implements IQueryHandler<ListAccounts> {
  constructor(@InjectRepository(PlayerRow) private readonly players: Repository<PlayerRow>) {}

  async execute({ filter: { status, cursor, limit } }: ListAccounts): Promise<Page<Account>> {
    const rows = await this.players.find({
      where: { ...(status && { status }), ...(cursor && { id: MoreThan(cursor) }) },
      order: { id: 'ASC' },
      take: limit + 1,
    });
    return toPage(rows.map(accountView), limit, ({ id }) => id);
  }
}

@Controller()
export class ListAccountsRoute extends Route {
  @Get('v1/admin/players')
  @Endpoint({
    summary: 'List players',
    access: 'admin',
    reply: { description: 'Players, in the order in which they registered.', schema: 'AccountPage' },
  })
  listPlayers(@QueryString() filter: AccountListQuery): Promise<Page<Account>> {
    return this.queries.execute(new ListAccounts(filter));
  }
}
