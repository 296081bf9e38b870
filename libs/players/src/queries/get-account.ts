import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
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
