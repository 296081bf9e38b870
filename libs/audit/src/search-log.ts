import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type LogSearchRequest, type Page, readId, type StoredEvent } from '#contract';
import { Aggregates, StoredEvents, streamOf } from '#event-store';
import { toPage } from '#http';

export class SearchLog extends Query<Page<StoredEvent>> {
  constructor(readonly filter: LogSearchRequest & { limit: number }) {
    super();
  }
}

@QueryHandler(SearchLog)
export class SearchLogHandler implements IQueryHandler<SearchLog> {
  constructor(
    private readonly log: StoredEvents,
    private readonly aggregates: Aggregates,
  ) {}

  async execute({
    filter: { after = 0, cursor = '0', stream, limit, ...rest },
  }: SearchLog): Promise<Page<StoredEvent>> {
    const events = await this.log.search({
      ...rest,
      after: Math.max(after, Number(cursor)),
      streams: stream === undefined ? undefined : this.streamsMeantBy(stream),
      limit: limit + 1,
    });
    return toPage(events as StoredEvent[], limit, ({ position }) => String(position));
  }

  private streamsMeantBy(text: string): string[] {
    return readId(text) ? this.aggregates.all.map((aggregate) => streamOf(aggregate, text)) : [text];
  }
}
