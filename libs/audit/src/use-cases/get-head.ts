import { Controller, Get } from '@nestjs/common';
import type { Head } from '#contract';
import { LogReader } from '#event-store';
import { Endpoint } from '#http';

@Controller()
export class GetHeadRoute {
  constructor(private readonly log: LogReader) {}

  @Get('v1/admin/head')
  @Endpoint({
    summary: 'Read the head of the log',
    access: 'auditor',
    reply: {
      description: 'The last position, and the hash that covers every event up to it.',
      schema: 'Head',
    },
    isCheap: true,
  })
  getHead(): Promise<Head> {
    return this.log.head();
  }
}
