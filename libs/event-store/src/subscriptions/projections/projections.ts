import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import type { ProjectionStatus } from '#contract';
import { Database } from '#database';
import { EventStore } from '../../event-store.js';
import type { NewEvent } from '../../core/events.js';
import { ProjectionRunner } from './projection-runner.js';
import type { Projection } from './projection.js';
import { ScratchCopy } from './scratch-copy.js';

class UnknownProjection extends Error {
  readonly code = 'not-found';

  constructor(known: readonly string[]) {
    super(`There is no projection of that name. There are: ${known.join(', ')}.`);
  }
}

/** The registry of this node's projections. */
@Injectable()
export class Projections implements OnApplicationBootstrap, OnApplicationShutdown {
  /** By name, so that no reply depends on the order in which modules load. */
  private readonly runners: ProjectionRunner[] = [];

  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  /** Before the application starts. */
  register<Event extends NewEvent>(projection: Projection<Event>): void {
    this.runners.push(new ProjectionRunner(this.database, this.store, projection));
    this.runners.sort((a, b) => a.projection.name.localeCompare(b.projection.name));
  }

  async onApplicationBootstrap(): Promise<void> {
    for (const runner of this.runners) await runner.start();
  }

  async onApplicationShutdown(): Promise<void> {
    for (const runner of this.runners) await runner.stop();
  }

  /** Waits for all that was committed before this call. Resolves with how many events are missing even so. */
  untilFresh(name: string): Promise<number> {
    return this.runner(name).untilFresh();
  }

  /** As far as this node has found. It asks nothing of the database. */
  isHalted(name: string): boolean {
    return this.runner(name).isLiveHalted;
  }

  statuses(): Promise<ProjectionStatus[]> {
    return Promise.all(this.runners.map((runner) => runner.status()));
  }

  /** Resolves once the rebuild has begun. One that is under way is left to finish. */
  async rebuild(name: string): Promise<void> {
    await this.runner(name).start({ rebuild: true });
  }

  /** One for each projection, yet to begin. */
  scratchCopies(): ScratchCopy[] {
    return this.runners.map(
      ({ projection }) => new ScratchCopy(this.database, this.store.reader, projection),
    );
  }

  private runner(name: string): ProjectionRunner {
    const runner = this.runners.find(({ projection }) => projection.name === name);
    if (!runner) throw new UnknownProjection(this.runners.map(({ projection }) => projection.name));
    return runner;
  }
}
