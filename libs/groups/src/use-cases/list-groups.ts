import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Group, Page } from '#contract';
import { idOf, streamOf, Texts } from '#event-store';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, Route, toPage } from '#http';
import { accountsAt } from '../domain/timeline.js';
import { GROUP } from '../group.repository.js';
import { Members } from '../members.js';
import { Timelines } from '../timelines.js';

class GroupListQuery extends PageQuery {
  @IsCursor(ID_CURSOR) cursor?: string;
}

export class ListGroups extends Query<Page<Group>> {
  constructor(readonly request: GroupListQuery) {
    super();
  }
}

/** Only a group that stands has a name, so the names are the list, and no projection is needed. */
@QueryHandler(ListGroups)
export class ListGroupsHandler implements IQueryHandler<ListGroups> {
  constructor(
    private readonly texts: Texts,
    private readonly timelines: Timelines,
    private readonly members: Members,
  ) {}

  async execute({ request: { cursor, limit } }: ListGroups): Promise<Page<Group>> {
    const titles = await this.texts.titles(GROUP.category, cursor && streamOf(GROUP, cursor), limit + 1);
    const named = titles.map(({ stream, text }) => ({ id: idOf(GROUP, stream), name: text }));
    const { items, next } = toPage(named, limit, ({ id }) => id);
    const timelines = await this.timelines.of(items.map(({ id }) => id));
    const members = await this.members.among(items.map(({ id }) => accountsAt(timelines.get(id) ?? [])));

    return { items: items.map((group, index) => ({ ...group, members: members[index]?.length ?? 0 })), next };
  }
}

@Controller()
export class ListGroupsRoute extends Route {
  @Get('v1/groups')
  @Endpoint({
    summary: 'List groups',
    access: 'reader',
    tag: 'Players',
    reply: { description: 'Groups, the last created first.', schema: 'GroupPage' },
  })
  listGroups(@QueryString() query: GroupListQuery): Promise<Page<Group>> {
    return this.queries.execute(new ListGroups(query));
  }
}
