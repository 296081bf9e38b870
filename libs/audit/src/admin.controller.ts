import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiParam } from '@nestjs/swagger';
import type { Head, Page, ProjectionStatus } from '#contract';
import { LogReader, Projections } from '#event-store';
import { EmptyBody, Endpoint, FormatQuery, toPage } from '#http';
import { HeadDto, ProjectionListQuery, ProjectionPageDto } from './admin.dto.js';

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
  async listProjections(
    @Query() { cursor = '0', limit }: ProjectionListQuery,
  ): Promise<Page<ProjectionStatus>> {
    const statuses = await this.projections.statuses();
    return toPage(statuses.slice(Number(cursor)), limit, (last) => String(statuses.indexOf(last) + 1));
  }

  @Post('projections/:name/rebuild')
  @ApiParam({ name: 'name', description: '`games` or `rankings`.' })
  @ApiBody({ type: EmptyBody, required: false })
  @Endpoint({
    summary: 'Rebuild a projection from the log',
    access: 'admin',
    status: 202,
    reply: { description: 'The rebuild has begun. Readers see the old rows until it has caught up.' },
    problems: ['not-found', 'too-large'],
  })
  rebuildProjection(
    @Param('name') name: string,
    @Body() _body: EmptyBody,
    @Query() _: FormatQuery,
  ): Promise<void> {
    return this.projections.rebuild(name.trim().toLowerCase());
  }
}
