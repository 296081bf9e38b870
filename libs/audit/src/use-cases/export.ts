import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import { Endpoint, sendLines } from '#http';
import { Exporter } from '../export/exporter.js';

@Controller()
export class ExportRoute {
  constructor(
    private readonly exporter: Exporter,
    private readonly revocations: Revocations,
  ) {}

  @Get('v1/admin/export')
  @Endpoint({
    summary: 'Export the log and the players',
    access: 'admin',
    reply: {
      description: 'A header, the events, what is kept beside them, and a trailer. Without that, it failed.',
      isLines: true,
    },
  })
  export(@Res() reply: FastifyReply): Promise<void> {
    this.revocations.guard(reply);
    return sendLines(reply, this.exporter.export());
  }
}
