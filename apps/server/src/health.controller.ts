import { Controller, Get } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { ProjectionStatusDto } from '#audit';
import type { Liveness, ProjectionStatus, Readiness } from '#contract';
import { Projections } from '#event-store';
import { Endpoint } from '#http';

/** A busy node must not look dead. */
export const ALWAYS_ANSWERED = { rateLimit: false, queue: 'none' } as const;

@ApiSchema({ name: 'Liveness' })
class LivenessDto implements Liveness {
  @ApiProperty({ enum: ['ok'] }) status!: 'ok';
}

@ApiSchema({ name: 'Readiness' })
class ReadinessDto implements Readiness {
  @ApiProperty({ enum: ['ok', 'degraded'], description: '`degraded` while a projection is halted.' })
  status!: Readiness['status'];

  @ApiProperty({ type: [ProjectionStatusDto] })
  projections!: ProjectionStatus[];
}

@Controller('health')
export class HealthController {
  constructor(private readonly projections: Projections) {}

  @Get('live')
  @RouteConfig(ALWAYS_ANSWERED)
  @Endpoint({
    summary: 'Check the process',
    access: 'public',
    reply: { description: 'It is running.', type: LivenessDto },
  })
  getLiveness(): Liveness {
    return { status: 'ok' };
  }

  /** A halted projection is halted on every node, and games go on, so it does not take this one out of service. */
  @Get('ready')
  @RouteConfig(ALWAYS_ANSWERED)
  @Endpoint({
    summary: 'Check the database',
    access: 'public',
    reply: { description: 'It can serve.', type: ReadinessDto },
  })
  async getReadiness(): Promise<Readiness> {
    const projections = await this.projections.statuses();
    return { status: projections.some(({ state }) => state === 'halted') ? 'degraded' : 'ok', projections };
  }
}
