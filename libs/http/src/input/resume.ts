import { ApiHeader, ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, Min } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { FormatQuery } from '../output/text.js';
import { NUMBER_CURSOR } from '../paging.js';
import { InvalidRequest } from './invalid-request.js';

export class StreamQuery extends FormatQuery {
  @ApiProperty({ description: 'Resumes after the message with this id.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  after?: number;
}

export const LAST_EVENT_ID = ApiHeader({
  name: 'Last-Event-ID',
  description: 'The same as `after`, and goes before it.',
});

/** A browser that reconnects sends its first URL again, so the header is the later word. */
export function resumesAfter({ headers }: FastifyRequest, { after }: StreamQuery): number | undefined {
  const lastId = String(headers['last-event-id'] ?? '').trim();
  if (lastId && !NUMBER_CURSOR.test(lastId))
    throw InvalidRequest.of('Last-Event-ID', 'must be an id from this stream');
  return lastId ? Number(lastId) : after;
}

/** A reader who is ahead has seen another store, or one that has been restored since. */
export function startWithin(after: number | undefined, last: number): number {
  if (after !== undefined && after > last) {
    throw InvalidRequest.of(
      'after',
      `(or Last-Event-ID) is beyond the last event, ${last}. Open the stream without it`,
    );
  }
  return after ?? last;
}
