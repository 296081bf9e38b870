import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { ReactorStatus } from '#contract';
import { Database } from '#database';
import type { NewEvent } from '../../core/events.js';
import { EventStore } from '../../event-store.js';
import type { NamedCheckpoint } from '../checkpoint.js';
import { Subscription } from '../subscription.js';
import { ReactorSubscriber } from './reactor-subscriber.js';
import type { Reactor } from './reactor.js';

/** The registry of this node's reactors. */
@Injectable()
export class Reactors implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly all: { subscriber: ReactorSubscriber; subscription: Subscription }[] = [];

  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  /** Before the application starts. */
  register<Event extends NewEvent>(reactor: Reactor<Event>): void {
    const subscriber = new ReactorSubscriber(this.database, this.store.aggregates, reactor);
    this.all.push({ subscriber, subscription: new Subscription(this.store.feed, subscriber) });
  }

  async onApplicationBootstrap(): Promise<void> {
    for (const { subscriber, subscription } of this.all) {
      await subscriber.createCheckpoint();
      subscription.start();
    }
  }

  async onModuleDestroy(): Promise<void> {
    for (const { subscriber } of this.all) subscriber.isStopping = true;
    await Promise.all(this.all.map(({ subscription }) => subscription.stop()));
  }

  /** Gives the awaited reactors a stream's last event now, however far behind they are. */
  async reactToLast(stream: string): Promise<void> {
    const [event] = await this.store.reader.readLastAsStored(stream);
    if (event) await Promise.all(this.all.map(({ subscriber }) => subscriber.reactEarly(event)));
  }

  /** Those whose checkpoint the log has lost read it again from its start, as after an import. */
  async rewindLost(): Promise<void> {
    for (const { subscriber, subscription } of this.all) {
      await subscriber.rewindIfLost();
      subscription.wake();
    }
  }

  checkpoints(): Promise<NamedCheckpoint[]> {
    return Promise.all(
      this.all.map(async ({ subscriber }) => ({
        name: `the reactor ${subscriber.reactor.name}`,
        ...(await subscriber.readCheckpoint()),
      })),
    );
  }

  statuses(): Promise<ReactorStatus[]> {
    return Promise.all(
      this.all.map(async ({ subscriber, subscription }) => {
        const checkpoint = await subscriber.readCheckpoint();
        const { position, head } = checkpoint;
        const state = subscription.whyHalted(checkpoint) ? 'stuck' : 'live';
        return { name: subscriber.reactor.name, position, lag: head.position - position, state };
      }),
    );
  }
}
