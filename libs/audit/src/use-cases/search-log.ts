import { applyDecorators, Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, Matches, Max, Min } from 'class-validator';
import { type Page, readId, type StoredEvent } from '#contract';
import { Aggregates, StoredEvents, streamOf } from '#event-store';
import {
  asWord,
  Endpoint,
  IsCursor,
  IsTime,
  IsZone,
  Normalise,
  NUMBER_CURSOR,
  PageQuery,
  Route,
  toPage,
} from '#http';
import { EventTypes, IsTypeList } from '../event-types.js';

function IsFilter(pattern: RegExp, expected: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ description: `Only events with this: ${expected}.` }),
    Normalise(asWord),
    IsOptional(),
    Matches(pattern, { message: `$property must be ${expected}` }),
  );
}

class LogSearchQuery extends PageQuery {
  @ApiProperty({ description: 'Only events after this position.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  after?: number;

  @IsFilter(/^[\w-]{1,100}$/, 'a stream (game-ID, player-ID or lobby-TERMS), or the id alone')
  stream?: string;

  @IsTypeList() type?: string;
  @IsFilter(/^((admin:)?[0-9a-f-]{36}|admin|system)$/, 'the id of a player, admin, admin:KEY_ID or system')
  actor?: string;
  @IsOptional() @IsTime('Only events at or after this time.') from?: string;
  @IsOptional() @IsTime('Only events before this time.') to?: string;
  @IsZone() tz?: string;
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class SearchLog extends Query<Page<StoredEvent>> {
  constructor(readonly filter: LogSearchQuery) {
    super();
  }
}

@QueryHandler(SearchLog)
export class SearchLogHandler implements IQueryHandler<SearchLog> {
  constructor(
    private readonly log: StoredEvents,
    private readonly aggregates: Aggregates,
    private readonly types: EventTypes,
  ) {}

  async execute({
    filter: { after = 0, cursor = '0', stream, type, limit, ...rest },
  }: SearchLog): Promise<Page<StoredEvent>> {
    const events = await this.log.search({
      ...rest,
      after: Math.max(after, Number(cursor)),
      streams: stream === undefined ? undefined : this.streamsMeantBy(stream),
      types: await this.types.namedBy(type),
      limit: limit + 1,
    });
    return toPage(events as StoredEvent[], limit, ({ position }) => String(position));
  }

  private streamsMeantBy(text: string): string[] {
    return readId(text) ? this.aggregates.all.map((aggregate) => streamOf(aggregate, text)) : [text];
  }
}

@Controller()
export class SearchLogRoute extends Route {
  @Get('v1/admin/events')
  @Endpoint({
    summary: 'Search the log',
    access: 'auditor',
    reply: { description: 'Events as stored, in the order of the log.', schema: 'StoredEventPage' },
  })
  searchLog(@QueryString() filter: LogSearchQuery): Promise<Page<StoredEvent>> {
    return this.queries.execute(new SearchLog(filter));
  }
}
