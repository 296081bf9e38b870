import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Head, Page, StoredEvent } from '#contract';
import { LogReader } from '#event-store';
import { Endpoint, sendLines } from '#http';
import { Exporter } from '../export/exporter.js';
import { SearchLog } from '../search-log.js';
import { Verifier } from '../verify/verifier.js';
import { LogSearchQuery, VerifyBody } from './log.dto.js';

@ApiTags('Admin')
@Controller('v1/admin')
export class LogController {
  constructor(
    private readonly queries: QueryBus,
    private readonly log: LogReader,
    private readonly verifier: Verifier,
    private readonly exporter: Exporter,
  ) {}

  @Get('events')
  @Endpoint({
    summary: 'Search the log',
    access: 'admin',
    reply: { description: 'Events as stored, in the order of the log.', schema: 'StoredEventPage' },
  })
  searchLog(@Query() filter: LogSearchQuery): Promise<Page<StoredEvent>> {
    return this.queries.execute(new SearchLog(filter));
  }

  @Get('head')
  @Endpoint({
    summary: 'Read the head of the log',
    access: 'admin',
    reply: {
      description: 'The last position, and the hash that covers every event up to it.',
      schema: 'Head',
    },
  })
  getHead(): Promise<Head> {
    return this.log.head();
  }

  @Post('verify')
  @Endpoint({
    summary: 'Verify the hash chain, every game and every read model',
    access: 'admin',
    reply: {
      description: 'Lines of progress and findings, then `{ok, checked}`. Without that, it failed.',
      isLines: true,
    },
    problems: ['too-large'],
  })
  verify(@Body() { head }: VerifyBody, @Res() reply: FastifyReply): Promise<void> {
    return sendLines(reply, asText(this.verifier.verify(head)));
  }

  @Get('export')
  @Endpoint({
    summary: 'Export the log and the players',
    access: 'admin',
    reply: {
      description: 'A header, the events, the players and a trailer. Without that, it failed.',
      isLines: true,
    },
  })
  export(@Res() reply: FastifyReply): Promise<void> {
    return sendLines(reply, this.exporter.export());
  }
}

async function* asText(lines: AsyncIterable<object>): AsyncGenerator<string> {
  for await (const line of lines) yield `${JSON.stringify(line)}\n`;
}
