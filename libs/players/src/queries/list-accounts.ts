import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import type { Account, AccountListRequest, Page } from '#contract';
import { toPage } from '#http';
import { accountView, PlayerRow } from '../player.entity.js';

export class ListAccounts extends Query<Page<Account>> {
  constructor(readonly filter: AccountListRequest & { limit: number }) {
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
