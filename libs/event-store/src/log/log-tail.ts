import { Injectable, Logger, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { Database } from '#database';
import { Pacer } from '../pacer.js';
import type { AsStored } from './events.js';
import { LogReader } from './log-reader.js';
import { LogWriter } from './log-writer.js';

const POLL_MS = { usually: 400, closely: 40 };
/** How long this node's own events may gather, while the log is followed closely. */
const GATHER_MS = 4;
const BATCH = 5000;

/** Longer than a frozen node can hold a projection back, so that all that followed from the last event is done. */
const QUIET_AFTER_MS = 15_000;

/** How long a poller may rest while the log is quiet. */
export const REST_MS = 10_000;

/**
 * Events that any node has committed, in order. A handler must be synchronous, and hears of each only once.
 * They are not upcast: one that only a newer release can read must not keep the rest from being heard.
 */
export class EventsCommitted {
  constructor(readonly events: readonly AsStored[]) {}
}

/** The one publisher on the event bus. It follows the log from where that ended when this node started. */
@Injectable()
export class LogTail implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly pacer = new Pacer(() => this.step());
  private readonly categories: string[] = [];
  private readonly closely = new Set<string>();
  private readonly listeners: (() => void)[] = [];
  private position = 0;
  private caughtUpAt = -Infinity;
  private movedAt = performance.now();

  constructor(
    private readonly log: LogReader,
    private readonly bus: EventBus,
    private readonly database: Database,
    writer: LogWriter,
  ) {
    writer.onAppend(() => this.hurry());
  }

  /** Whether all that was committed this long ago has been published. */
  isWithin(milliseconds: number): boolean {
    return performance.now() - this.caughtUpAt < milliseconds;
  }

  /** Nothing has been appended for a while, so pollers can rest until the log moves. */
  get isQuiet(): boolean {
    return performance.now() - this.movedAt > QUIET_AFTER_MS;
  }

  /** Hears that some node has appended something. */
  onAdvance(listener: () => void): void {
    this.listeners.push(listener);
  }

  follow(category: string): void {
    this.categories.push(category);
  }

  /** Until it is turned off, each event of this category that commits from now on is published, and without delay. */
  followClosely(category: string, isOn: boolean): void {
    if (isOn) this.closely.add(category);
    else this.closely.delete(category);
    this.hurry();
  }

  async onApplicationBootstrap(): Promise<void> {
    this.position = (await this.log.head()).position;
    this.pacer.runWithin(POLL_MS.usually);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  private hurry(): void {
    if (this.closely.size > 0) this.pacer.runWithin(GATHER_MS);
  }

  private async step(): Promise<number> {
    try {
      const startedAt = performance.now();
      const { position: head } = await this.log.head();
      const to = Math.min(head, this.position + BATCH);
      if (to > this.position) {
        const categories = [...this.categories, ...this.closely];
        const events = await this.log.readRangeAsStored(this.position, to, { categories });
        if (events.length > 0) this.bus.publish(new EventsCommitted(events));
        this.movedAt = startedAt;
        for (const listener of this.listeners) listener();
      }
      this.position = to;
      if (to === head) this.caughtUpAt = startedAt;
      return to < head ? 0 : POLL_MS[this.closely.size > 0 && this.database.isShared ? 'closely' : 'usually'];
    } catch (error) {
      new Logger(LogTail.name).warn(`The log will be read again: ${String(error)}`);
      return POLL_MS.usually;
    }
  }
}
