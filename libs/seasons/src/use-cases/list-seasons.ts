import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Page, Season } from '#contract';
import { idOf, LogReader, streamOf, Texts } from '#event-store';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, Route, toPage } from '#http';
import { evolve, type SeasonEvent } from '../domain/season.js';
import { SEASON, seasonView } from '../season.repository.js';

class SeasonListQuery extends PageQuery {
  @IsCursor(ID_CURSOR) cursor?: string;
}

export class ListSeasons extends Query<Page<Season>> {
  constructor(readonly request: SeasonListQuery) {
    super();
  }
}

/** Only a season that stands has a name, so the names are the list, and no projection is needed. */
@QueryHandler(ListSeasons)
export class ListSeasonsHandler implements IQueryHandler<ListSeasons> {
  constructor(
    private readonly texts: Texts,
    private readonly log: LogReader,
  ) {}

  async execute({ request: { cursor, limit } }: ListSeasons): Promise<Page<Season>> {
    const names = await this.texts.titles(SEASON.category, cursor && streamOf(SEASON, cursor), limit + 1);
    const { items, next } = toPage(names, limit, ({ stream }) => idOf(SEASON, stream));
    const histories = await this.log.readStreams<SeasonEvent>(
      new Map(items.map(({ stream }) => [stream, 1])),
    );

    return {
      items: items.flatMap(({ stream, text }) => {
        const [created] = histories.get(stream) ?? [];
        return created ? seasonView(evolve(undefined, created), text) : [];
      }),
      next,
    };
  }
}

@Controller()
export class ListSeasonsRoute extends Route {
  @Get('v1/seasons')
  @Endpoint({
    summary: 'List seasons',
    access: 'reader',
    tag: 'Rankings',
    reply: { description: 'Seasons, the last created first.', schema: 'SeasonPage' },
  })
  listSeasons(@QueryString() query: SeasonListQuery): Promise<Page<Season>> {
    return this.queries.execute(new ListSeasons(query));
  }
}
