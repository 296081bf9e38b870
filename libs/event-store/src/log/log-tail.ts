import { Injectable, Logger, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { Pacer } from '../pacer.js';
import type { Recorded } from './events.js';
import { LogReader } from './log-reader.js';

const POLL_MS = 250;
const BATCH = 5000;

/** Events that any node has committed, in order. A handler must be synchronous, and hears of each only once. */
export class EventsCommitted {
  constructor(readonly events: readonly Recorded[]) {}
}

/** The one publisher on the event bus. It follows the log from where that ended when this node started. */
@Injectable()
export class LogTail implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly pacer = new Pacer(() => this.step());
  private readonly categories: string[] = [];
  private position = 0;

  constructor(
    private readonly log: LogReader,
    private readonly bus: EventBus,
  ) {}

  follow(category: string): void {
    this.categories.push(category);
  }

  async onApplicationBootstrap(): Promise<void> {
    this.position = (await this.log.head()).position;
    this.pacer.runWithin(POLL_MS);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  private async step(): Promise<number> {
    try {
      const { position: head } = await this.log.head();
      const to = Math.min(head, this.position + BATCH);
      if (to > this.position) {
        const events = await this.log.readRange(this.position, to, { categories: this.categories });
        if (events.length > 0) this.bus.publish(new EventsCommitted(events));
      }
      this.position = to;
      return to < head ? 0 : POLL_MS;
    } catch (error) {
      new Logger(LogTail.name).warn(`The log will be read again: ${String(error)}`);
      return POLL_MS;
    }
  }
}
