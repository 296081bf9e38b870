import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import type { Head, Page, ProjectionStatus } from '#contract';
import { LogReader, Projections } from '#event-store';
import { Endpoint, FormatQuery } from '#http';
import { HeadDto, ProjectionPageDto } from './admin.dto.js';

@Controller('v1/admin')
export class AdminController {
  constructor(
    private readonly log: LogReader,
    private readonly projections: Projections,
  ) {}

  @Get('head')
  @Endpoint({
    summary: 'Read the head of the log',
    access: 'admin',
    reply: {
      description: 'The last position, and the hash that covers every event up to it.',
      type: HeadDto,
    },
  })
  getHead(@Query() _: FormatQuery): Promise<Head> {
    return this.log.head();
  }

  @Get('projections')
  @Endpoint({
    summary: 'List the projections',
    access: 'admin',
    reply: { description: 'Each projection, and how far it is.', type: ProjectionPageDto },
  })
  async listProjections(@Query() _: FormatQuery): Promise<Page<ProjectionStatus>> {
    return { items: await this.projections.statuses(), next: null };
  }

  @Post('projections/:name/rebuild')
  @Endpoint({
    summary: 'Rebuild a projection from the log',
    access: 'admin',
    status: 202,
    reply: { description: 'The rebuild has begun. Readers see the old rows until it has caught up.' },
    problems: ['not-found', 'too-large'],
  })
  rebuildProjection(@Param('name') name: string, @Query() _: FormatQuery): Promise<void> {
    return this.projections.rebuild(name.trim().toLowerCase());
  }
}
