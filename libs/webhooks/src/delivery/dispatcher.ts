import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Feed, isInCategory, Pacer, RETRY_MS, Subscription } from '#event-store';
import { Endpoints } from '../endpoints.js';
import { WEBHOOK } from '../webhook.repository.js';
import { Courier } from './courier.js';
import { Sender } from './sender.js';

/** Keeps one subscription for each webhook that there is, on every node. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly pacer = new Pacer(() => this.step());
  private readonly running = new Map<string, () => Promise<void>>();

  constructor(
    private readonly endpoints: Endpoints,
    private readonly courier: Courier,
    private readonly sender: Sender,
    private readonly feed: Feed,
  ) {}

  onApplicationBootstrap(): void {
    this.feed.onEvents((events) => {
      if (events.some(({ stream }) => isInCategory(stream, WEBHOOK.category))) this.pacer.runWithin(0);
    });
    this.feed.onLoss(() => this.pacer.runWithin(0));
    this.pacer.runWithin(0);
  }

  async onModuleDestroy(): Promise<void> {
    await this.pacer.stop();
    await Promise.all([...this.running.values()].map((stop) => stop()));
    this.sender.close();
  }

  private async step(): Promise<number> {
    try {
      const webhooks = await this.endpoints.all();
      for (const { id, types } of webhooks) if (!this.running.has(id)) this.start(id, types);
      for (const [id, stop] of this.running) if (!webhooks.some((webhook) => webhook.id === id)) await stop();
      return Infinity;
    } catch (error) {
      new Logger(Dispatcher.name).warn(`Webhooks will be looked at again: ${String(error)}`);
      return RETRY_MS;
    }
  }

  private start(id: string, types: readonly string[]): void {
    const stopping = new AbortController();
    const subscription = new Subscription(this.feed, this.courier.subscriberFor(id, types, stopping.signal));
    this.running.set(id, () => {
      this.running.delete(id);
      stopping.abort();
      return subscription.stop();
    });
    subscription.start();
  }
}
