import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Key, Page } from '#contract';
import { emptyFold, extend, idOf, LogReader, streamOf, Texts } from '#event-store';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, Route, toPage } from '#http';
import type { KeyEvent } from '../domain/key.js';
import { KEY } from '../key.aggregate.js';

class KeyListQuery extends PageQuery {
  @IsCursor(ID_CURSOR) cursor?: string;
}

export class ListKeys extends Query<Page<Key>> {
  constructor(readonly request: KeyListQuery) {
    super();
  }
}

/** Every key has a name and at most two events, so no projection is needed. */
@QueryHandler(ListKeys)
export class ListKeysHandler implements IQueryHandler<ListKeys> {
  constructor(
    private readonly texts: Texts,
    private readonly log: LogReader,
  ) {}

  async execute({ request: { cursor, limit } }: ListKeys): Promise<Page<Key>> {
    const names = await this.texts.titles(KEY.category, cursor && streamOf(KEY, cursor), limit + 1);
    const { items, next } = toPage(names, limit, ({ stream }) => idOf(KEY, stream));
    const histories = await this.log.readStreams<KeyEvent>(new Map(items.map(({ stream }) => [stream, 2])));

    return {
      items: items.flatMap(({ stream, text: name }) => {
        const { state } = extend(KEY, emptyFold(stream), histories.get(stream) ?? []);
        return state ? { ...state, name } : [];
      }),
      next,
    };
  }
}

@Controller()
export class ListKeysRoute extends Route {
  @Get('v1/admin/keys')
  @Endpoint({
    summary: 'List keys',
    access: 'admin',
    reply: { description: 'Keys, revoked ones too, the last made first.', schema: 'KeyPage' },
  })
  listKeys(@QueryString() query: KeyListQuery): Promise<Page<Key>> {
    return this.queries.execute(new ListKeys(query));
  }
}
