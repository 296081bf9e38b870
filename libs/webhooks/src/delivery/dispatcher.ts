import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { setMaxListeners } from 'node:events';
import { Feed, isInCategory, Pacer, REST_MS } from '#event-store';
import { WEBHOOK } from '../webhook.repository.js';
import { type Claim, Claims } from './claims.js';
import { Courier } from './courier.js';
import { Sender } from './sender.js';

const GATHER_MS = 250;
const RETRY_MS = 1000;

/** Claims the webhooks that have something to send, and runs a courier for each, side by side. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Dispatcher.name);
  private readonly pacer = new Pacer(() => this.step());
  private readonly stopping = new AbortController();
  private readonly underWay = new Set<Promise<void>>();
  /** Without one, the log's events cost no query here. */
  private isAnyEnabled = true;

  constructor(
    private readonly claims: Claims,
    private readonly courier: Courier,
    private readonly sender: Sender,
    private readonly feed: Feed,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  onApplicationBootstrap(): void {
    this.feed.subscribe((events) => {
      if (this.isAnyEnabled || events.some(({ stream }) => isInCategory(stream, WEBHOOK.category)))
        this.pacer.runWithin(GATHER_MS);
    });
    this.pacer.runWithin(0);
  }

  async onModuleDestroy(): Promise<void> {
    await this.pacer.stop();
    this.stopping.abort();
    await Promise.all(this.underWay);
    this.sender.close();
  }

  private async step(): Promise<number> {
    try {
      // In this order, or one that fell due between the two would be in neither.
      const { isAnyEnabled, nextDueInMs } = await this.claims.outlook();
      for (const claim of await this.claims.takeDue()) this.dispatch(claim);
      this.isAnyEnabled = isAnyEnabled;
      return Math.min(nextDueInMs ?? Infinity, REST_MS);
    } catch (error) {
      this.logger.warn(`Webhooks will be looked at again: ${String(error)}`);
      return RETRY_MS;
    }
  }

  private dispatch(claim: Claim): void {
    const delivery = this.courier
      .deliver(claim, this.stopping.signal)
      .then((hasMore) => this.pacer.runWithin(hasMore ? 0 : GATHER_MS))
      .catch((error: unknown) =>
        this.logger.warn(`Webhook ${claim.id} goes on once its claim has lapsed: ${String(error)}`),
      )
      .finally(() => this.underWay.delete(delivery));
    this.underWay.add(delivery);
  }
}
