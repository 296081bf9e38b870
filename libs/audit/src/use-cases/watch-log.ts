import { Controller, Get, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import { LogReader } from '#event-store';
import { Endpoint, EventStreams, LAST_EVENT_ID, resumesAfter, startWithin, StreamQuery } from '#http';
import { EventTypes, IsTypeList } from '../event-types.js';
import { LogStreams } from '../log-streams.js';

class LogStreamQuery extends StreamQuery {
  @IsTypeList() type?: string;
}

@Controller()
export class WatchLogRoute {
  constructor(
    private readonly log: LogReader,
    private readonly types: EventTypes,
    private readonly streams: EventStreams,
    private readonly readers: LogStreams,
    private readonly revocations: Revocations,
  ) {}

  @Get('v1/admin/stream')
  @LAST_EVENT_ID
  @Endpoint({
    summary: 'Follow the log',
    access: 'auditor',
    reply: {
      description:
        'Server-sent events, each with this as its data and its position as its id. By default from now on.',
      schema: 'StoredEvent',
      isStream: true,
    },
  })
  async watchLog(@Query() query: LogStreamQuery, @Res() reply: FastifyReply): Promise<void> {
    const place = this.streams.admit(reply);
    const types = await place.inTurn(() => this.types.namedBy(query.type));
    const head = await place.inTurn(() => this.log.head());
    const position = startWithin(resumesAfter(reply.request, query), head.position);

    this.readers.requireRoom();
    const stream = place.open();
    this.revocations.guard(reply, () => stream.end());
    this.readers.serve(stream, position, head, types);
  }
}
