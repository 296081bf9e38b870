import { Logger } from '@nestjs/common';
import { warnOfRetry } from '#database';
import type { StoredEvent } from '../core/events.js';
import { Pacer } from '../pacer.js';
import type { Feed } from '../postgres/feed.js';
import type { EventFilter } from '../postgres/log-reader.js';
import type { Checkpoint } from './checkpoint.js';

/** How far one batch reaches into the log. */
const BATCH = 2000;

const GATHER_MS = 250;
export const RETRY_MS = 1000;

/** How long to rest with nothing to do. New events end it. */
export const REST_MS = 10_000;

/**
 * Whatever follows the log from a position. Subscribers differ in when their checkpoint moves: a projection's with its rows,
 * a reactor's after the reaction, a webhook's under a lease, and that of a reader of the log in memory.
 */
export interface Subscriber<From extends Checkpoint = Checkpoint> {
  /** It begins a sentence. */
  readonly name: string;
  readonly reads: EventFilter;
  /** How long new events may wait for others to join their batch. */
  gatherMs?(): number;
  /** How soon to look again, after a batch that another node has taken. */
  retryMs?(): number;

  /** Where it stands, or else how long it has nothing to do. */
  readCheckpoint(): Promise<From | { readonly waitMs: number }>;
  /** Deals with the events, moves the checkpoint, and resolves with where that then is. It throws `EventFailed` to halt. */
  handle(batch: Batch<From>): Promise<number>;
  caughtUp?(from: From): Promise<void>;
  /** Hears, each time that it is found, that the log no longer has its checkpoint. */
  lost?(): void | Promise<void>;
}

/** The events that a subscriber reads, of those after its checkpoint and up to a position. */
export interface Batch<From extends Checkpoint = Checkpoint> {
  readonly from: From;
  readonly upTo: number;
  readonly events: readonly StoredEvent[];
}

/** The checkpoint stands right before this event. Nothing is ever skipped, so the subscriber gets it until it succeeds. */
export class EventFailed extends Error {
  constructor(
    readonly position: number,
    cause: unknown,
  ) {
    super(`Event ${position} cannot be applied: ${String(cause)}`, { cause });
  }
}

/** Keeps one subscriber up with the log, on one node. */
export class Subscription<From extends Checkpoint = Checkpoint> {
  /** As of its last step. */
  isHalted = false;
  private readonly logger = new Logger(Subscription.name);
  private readonly pacer = new Pacer(() => this.step().catch((error: unknown) => this.afterError(error)));
  private failure?: EventFailed;
  private stopListening?: () => void;

  constructor(
    private readonly feed: Feed,
    private readonly subscriber: Subscriber<From>,
  ) {}

  start(): void {
    this.stopListening ??= this.feed.onEvents(() =>
      this.wake(this.isHalted ? RETRY_MS : (this.subscriber.gatherMs?.() ?? GATHER_MS)),
    );
    this.wake();
  }

  wake(withinMs = 0): void {
    this.pacer.runWithin(withinMs);
  }

  stop(): Promise<void> {
    this.stopListening?.();
    return this.pacer.stop();
  }

  /** Stops after one more batch, for a subscriber that must not leave the last events to the next start. */
  async finish(): Promise<void> {
    await this.stop();
    await this.step().catch((error: unknown) => this.afterError(error));
  }

  /** Nothing, if it can go on from this checkpoint. */
  whyHalted({ position, isLost }: Checkpoint): string | undefined {
    if (isLost)
      return `It has seen event ${position}, and the log has lost that and perhaps earlier ones. Restore a backup.`;
    return this.failure?.position === position + 1 ? this.failure.message : undefined;
  }

  /** One batch. Resolves with the time until the next. */
  private async step(): Promise<number> {
    const { subscriber } = this;
    const from = await subscriber.readCheckpoint();
    if ('waitMs' in from) return from.waitMs;

    this.noteHalt(this.whyHalted(from));
    if (from.isLost) {
      await subscriber.lost?.();
      return REST_MS;
    }

    const { position, head } = from;
    const reached = position < head.position ? await subscriber.handle(await this.readBatch(from)) : position;
    if (reached > position) [this.failure, this.isHalted] = [undefined, false];
    if (reached < head.position) return reached > position ? 0 : (subscriber.retryMs?.() ?? RETRY_MS);

    await subscriber.caughtUp?.(from);
    return REST_MS;
  }

  private async readBatch(from: From): Promise<Batch<From>> {
    const { reads } = this.subscriber;
    const limit = this.isHalted ? 1 : (reads.limit ?? BATCH);
    const end = Math.min(from.head.position, from.position + BATCH);
    const events = await this.feed.read(from.position, end, from.head, { ...reads, limit });
    return { from, upTo: events[limit - 1]?.position ?? end, events };
  }

  private afterError(error: unknown): number {
    if (error instanceof EventFailed) this.noteHalt((this.failure = error).message);
    else warnOfRetry(this.logger, `${this.subscriber.name} will try again`, error);
    return RETRY_MS;
  }

  private noteHalt(reason: string | undefined): void {
    if (reason && !this.isHalted) this.logger.error(`${this.subscriber.name} is halted. ${reason}`);
    this.isHalted = reason !== undefined;
  }
}
