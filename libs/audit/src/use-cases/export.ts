import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Endpoint, sendLines } from '#http';
import { Exporter } from '../export/exporter.js';

@Controller()
export class ExportRoute {
  constructor(private readonly exporter: Exporter) {}

  @Get('v1/admin/export')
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
