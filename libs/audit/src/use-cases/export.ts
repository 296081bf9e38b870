import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsBoolean, IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { Revocations } from '#access';
import type { ExportDamage } from '#contract';
import { Endpoint, FormatQuery, sendLines } from '#http';
import { Exporter, StoreDamaged } from '../export/exporter.js';

class ExportQuery extends FormatQuery {
  @ApiProperty({ description: 'Exports a damaged store too, and lists its `faults` in the trailer.' })
  @IsOptional()
  @IsBoolean()
  force?: boolean;
}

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
  export(@Query() { force }: ExportQuery, @Res() reply: FastifyReply): Promise<void> {
    this.revocations.guard(reply);
    return sendLines(reply, orDamage(this.exporter.export({ force })));
  }
}

/** The status has been sent by then, so a last line says why there is no trailer. */
async function* orDamage(chunks: AsyncGenerator<string>): AsyncGenerator<string> {
  try {
    yield* chunks;
  } catch (error) {
    if (!(error instanceof StoreDamaged)) throw error;
    yield `${JSON.stringify({ kind: 'damage', message: error.message } satisfies ExportDamage)}\n`;
  }
}
