import { Body, Controller, Get, Param, Post, Query as QueryString } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import { type Page, type ProjectionStatus, TREE } from '#contract';
import { Projections } from '#event-store';
import {
  asWord,
  CurrentCaller,
  EmptyBody,
  Endpoint,
  IsCursor,
  NUMBER_CURSOR,
  PageQuery,
  toPage,
} from '#http';
import type { Caller } from '#principal';
import { TileTable } from '#proofs';
import { LostEvents } from '../lost-events.js';

class ProjectionListQuery extends PageQuery {
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

@Controller()
export class ProjectionsRoute {
  constructor(
    private readonly projections: Projections,
    private readonly lostEvents: LostEvents,
    private readonly tiles: TileTable,
  ) {}

  @Get('v1/admin/projections')
  @Endpoint({
    summary: 'List the projections',
    access: 'auditor',
    reply: { description: 'Each projection, and how far it is.', schema: 'ProjectionPage' },
  })
  async listProjections(
    @QueryString() { cursor = '0', limit }: ProjectionListQuery,
  ): Promise<Page<ProjectionStatus>> {
    const statuses = await this.projections.statuses();
    return toPage(statuses.slice(Number(cursor)), limit, (last) => String(statuses.indexOf(last) + 1));
  }

  @Post('v1/admin/projections/:name/rebuild')
  @ApiParam({
    name: 'name',
    description:
      'As in the list, such as `rankings`. `tree` drops the Merkle tree, which is made again on demand.',
  })
  @Endpoint({
    summary: 'Rebuild a projection from the log',
    access: 'admin',
    status: 202,
    reply: { description: 'The rebuild has begun. Readers see the old rows until it has caught up.' },
    problems: ['not-found', 'too-large'],
  })
  async rebuildProjection(
    @CurrentCaller() { by }: Caller,
    @Param('name') name: string,
    @Body() _body: EmptyBody,
  ): Promise<void> {
    if (asWord(name) === TREE) return this.tiles.clear();
    this.projections.require(asWord(name));
    // An admin who rebuilds has chosen to go on with the log as it is. This comes first, while the loss still shows.
    await this.lostEvents.giveUp(by);
    await this.projections.rebuild(asWord(name));
  }
}
