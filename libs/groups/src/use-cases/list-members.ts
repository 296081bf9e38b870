import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Page, PlayerRef } from '#contract';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, Route, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { Members } from '../members.js';

class MemberListQuery extends PageQuery {
  @IsCursor(ID_CURSOR) cursor?: string;
}

export class ListMembers extends Query<Page<PlayerRef>> {
  constructor(
    readonly groupId: string,
    readonly request: MemberListQuery,
  ) {
    super();
  }
}

@QueryHandler(ListMembers)
export class ListMembersHandler implements IQueryHandler<ListMembers> {
  constructor(
    private readonly members: Members,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ groupId, request: { cursor = '', limit } }: ListMembers): Promise<Page<PlayerRef>> {
    const rest = (await this.members.of(groupId)).filter((id) => id > cursor);
    const { items, next } = toPage(rest, limit, (id) => id);
    return { items: items.map(await this.players.refsOfRegistered(items)), next };
  }
}

@Controller()
export class ListMembersRoute extends Route {
  @Get('v1/groups/:groupId/members')
  @Endpoint({
    summary: 'List a group’s members',
    access: 'reader',
    tag: 'Players',
    reply: { description: 'Today’s members, in the order in which they registered.', schema: 'MemberPage' },
    problems: ['group-not-found'],
  })
  listMembers(@Param('groupId') id: string, @QueryString() query: MemberListQuery): Promise<Page<PlayerRef>> {
    return this.queries.execute(new ListMembers(id, query));
  }
}
