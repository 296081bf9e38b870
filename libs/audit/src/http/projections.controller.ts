import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { Page, ProjectionStatus } from '#contract';
import { Projections } from '#event-store';
import { EmptyBody, Endpoint, toPage } from '#http';
import { ProjectionListQuery } from './projections.dto.js';

@ApiTags('Admin')
@Controller('v1/admin/projections')
export class ProjectionsController {
  constructor(private readonly projections: Projections) {}

  @Get()
  @Endpoint({
    summary: 'List the projections',
    access: 'admin',
    reply: { description: 'Each projection, and how far it is.', schema: 'ProjectionPage' },
  })
  async listProjections(
    @Query() { cursor = '0', limit }: ProjectionListQuery,
  ): Promise<Page<ProjectionStatus>> {
    const statuses = await this.projections.statuses();
    return toPage(statuses.slice(Number(cursor)), limit, (last) => String(statuses.indexOf(last) + 1));
  }

  @Post(':name/rebuild')
  @ApiParam({ name: 'name', description: '`games` or `rankings`.' })
  @Endpoint({
    summary: 'Rebuild a projection from the log',
    access: 'admin',
    status: 202,
    reply: { description: 'The rebuild has begun. Readers see the old rows until it has caught up.' },
    problems: ['not-found', 'too-large'],
  })
  rebuildProjection(@Param('name') name: string, @Body() _body: EmptyBody): Promise<void> {
    return this.projections.rebuild(name.trim().toLowerCase());
  }
}
