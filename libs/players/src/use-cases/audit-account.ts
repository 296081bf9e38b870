import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { AccountAuditEntry, Page } from '#contract';
import { StoredEvents, streamOf } from '#event-store';
import { Endpoint, IsCursor, NUMBER_CURSOR, PageQuery, Route, toPage } from '#http';
import { PlayerDirectory } from '../player-directory.js';
import { PLAYER } from '../player.aggregate.js';
import { Provenances } from '../provenances.js';

class AccountAuditQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class AuditAccount extends Query<Page<AccountAuditEntry>> {
  constructor(
    readonly idOrName: string,
    readonly page: Readonly<AccountAuditQuery>,
  ) {
    super();
  }
}

@QueryHandler(AuditAccount)
export class AuditAccountHandler implements IQueryHandler<AuditAccount> {
  constructor(
    private readonly directory: PlayerDirectory,
    private readonly log: StoredEvents,
    private readonly provenances: Provenances,
  ) {}

  async execute({ idOrName, page: { cursor = '0', limit } }: AuditAccount): Promise<Page<AccountAuditEntry>> {
    const { id } = await this.directory.require(idOrName);
    const events = await this.log.search({
      streams: [streamOf(PLAYER, id)],
      after: Number(cursor),
      limit: limit + 1,
    });
    const provenances = await this.provenances.of(events);

    const entries = events.map(({ version, type, at }, index) => ({
      version,
      type,
      at,
      ...provenances[index],
    }));
    return toPage(entries as AccountAuditEntry[], limit, ({ position }) => String(position));
  }
}

@Controller()
export class AuditAccountRoute extends Route {
  @Get('v1/admin/players/:playerId/audit')
  @ApiParam({ name: 'playerId', description: 'An id or a name. Only an id finds an erased player.' })
  @Endpoint({
    summary: 'Audit a player’s account',
    access: 'auditor',
    reply: { description: 'Who did what to it and when, oldest first.', schema: 'AccountAuditPage' },
    problems: ['player-not-found'],
  })
  auditAccount(
    @Param('playerId') idOrName: string,
    @QueryString() page: AccountAuditQuery,
  ): Promise<Page<AccountAuditEntry>> {
    return this.queries.execute(new AuditAccount(idOrName, page));
  }
}
