import { Controller, Get } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Backups } from '#backups';
import type { Liveness, Readiness } from '#contract';
import { Projections, Reactors } from '#event-store';
import { Endpoint, RouteOptions, Unavailable } from '#http';
import { Heartbeat } from '#uptime';
import { paced } from './paced.js';

/** A busy node must not look dead. */
export const AlwaysAnswered = RouteOptions({ rateLimit: false, queue: 'none' });

const PATIENCE_MS = 3000;

@Controller('health')
export class HealthController {
  private readonly statuses = paced(() =>
    Promise.all([this.projections.statuses(), this.reactors.statuses()]),
  );

  constructor(
    private readonly projections: Projections,
    private readonly reactors: Reactors,
    private readonly heartbeat: Heartbeat,
    private readonly backups: Backups,
  ) {}

  @Get('live')
  @AlwaysAnswered
  @Endpoint({
    summary: 'Check the process',
    access: 'public',
    tag: 'Health',
    reply: { description: 'It is running.', schema: 'Liveness' },
  })
  getLiveness(): Liveness {
    return { status: 'ok' };
  }

  /** What is halted or stuck is so on every node, and games go on, so it does not take this one out of service. */
  @Get('ready')
  @AlwaysAnswered
  @Endpoint({
    summary: 'Check the database',
    access: 'public',
    tag: 'Health',
    reply: { description: 'It can serve.', schema: 'Readiness' },
  })
  async getReadiness(): Promise<Readiness> {
    if (!(await this.heartbeat.canStoreCommands()))
      throw new Unavailable(
        'The database does not take commands: its disk may be full, or a lock or a synchronous standby keeps them waiting.',
      );

    // Slow reads may hold these up, and commands go on meanwhile.
    const statuses = await Promise.race([this.statuses(), sleep(PATIENCE_MS, undefined, { ref: false })]);
    const backups = this.backups.state;
    if (!statuses) {
      // This fails if it is the database that is silent.
      await this.heartbeat.beat();
      return { status: 'degraded', projections: [], reactors: [], backups };
    }

    const [projections, reactors] = statuses;
    const isDegraded = [...projections, ...reactors].some(
      ({ state }) => state === 'halted' || state === 'stuck',
    );
    return {
      status: isDegraded || backups === 'failing' ? 'degraded' : 'ok',
      projections: projections.map(({ reason, ...status }) => status),
      reactors,
      backups,
    };
  }
}
