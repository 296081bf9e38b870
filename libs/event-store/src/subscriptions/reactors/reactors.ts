import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { ReactorStatus } from '#contract';
import { Database } from '#database';
import { EventStore } from '../../event-store.js';
import type { NewEvent } from '../../core/events.js';
import { ReactorRunner } from './reactor-runner.js';
import type { Reactor } from './reactor.js';

/** The registry of this node's reactors. */
@Injectable()
export class Reactors implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly runners: ReactorRunner[] = [];

  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  /** Before the application starts. */
  register<Event extends NewEvent>(reactor: Reactor<Event>): void {
    this.runners.push(new ReactorRunner(this.database, this.store, reactor));
  }

  async onApplicationBootstrap(): Promise<void> {
    for (const runner of this.runners) await runner.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.runners.map((runner) => runner.stop()));
  }

  /** Gives the awaited reactors a stream's last event now, however far behind they are. */
  async reactToLast(stream: string): Promise<void> {
    const [event] = await this.store.reader.readLastAsStored(stream);
    const awaited = this.runners.filter(({ reactor }) => reactor.isAwaited);
    if (event) await Promise.all(awaited.map((runner) => runner.reactEarly(event)));
  }

  statuses(): Promise<ReactorStatus[]> {
    return Promise.all(this.runners.map((runner) => runner.status()));
  }
}
