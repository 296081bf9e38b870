import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type LogSearchRequest, type Page, readId, type StoredEvent } from '#contract';
import { StoredEvents } from '#event-store';
import { GAME_CATEGORY } from '#games';
import { toPage } from '#http';
import { PLAYER_CATEGORY } from '#players';

export class SearchLog extends Query<Page<StoredEvent>> {
  constructor(readonly filter: LogSearchRequest & { limit: number }) {
    super();
  }
}

@QueryHandler(SearchLog)
export class SearchLogHandler implements IQueryHandler<SearchLog> {
  constructor(private readonly log: StoredEvents) {}

  async execute({
    filter: { after = 0, cursor = '0', stream, limit, ...rest },
  }: SearchLog): Promise<Page<StoredEvent>> {
    const events = await this.log.search({
      ...rest,
      after: Math.max(after, Number(cursor)),
      streams: stream === undefined ? undefined : streamsMeantBy(stream),
      limit: limit + 1,
    });
    return toPage(events, limit, ({ position }) => String(position));
  }
}

function streamsMeantBy(text: string): string[] {
  return readId(text) ? [GAME_CATEGORY, PLAYER_CATEGORY].map((category) => `${category}-${text}`) : [text];
}
