import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, warnOfRetry } from '#database';
import type { EventRef } from '#principal';
import { Pacer } from '../pacer.js';
import { readInTurn } from '../turns.js';
import { shared } from '../batcher.js';
import { EMPTY_HEAD, type Head } from './chain.js';
import type { StoredEvent } from '../core/events.js';
import { type EventFilter, LogReader, matches } from './log-reader.js';
import { type Commit, LogWriter } from './log-writer.js';

/** How soon to look for other nodes' events: with no sign of any, and once an append of this node's has passed some. */
const WAIT_MS = { usually: { poll: 400, gap: 25 }, closely: { poll: 40, gap: 4 } };

/** How many events one query reads, and at least how many are kept. */
const BATCH = 5000;

/** Longer than a frozen node can hold a projection back, so that all that followed from the last event is done. */
const QUIET_AFTER_MS = 15_000;

/**
 * The one place where a node follows the log, from where that ended when it started. Events are not upcast here: one
 * that cannot be read must not keep the rest from being heard.
 */
@Injectable()
export class Feed implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger(Feed.name);
  private readonly pacer = new Pacer(() => this.step());
  private readonly sharedPoll = shared(() => this.poll());
  private readonly listeners = new Set<(events: readonly StoredEvent[]) => void>();
  private readonly lossListeners: (() => void)[] = [];
  private head?: Head;
  private losses = 0;
  private recent: StoredEvent[] = [];
  private readonly lastByStream = new LRUCache<string, StoredEvent>({ max: BATCH });
  private waitMs = WAIT_MS.usually;
  private caughtUpAt = -Infinity;
  private movedAt = performance.now();

  constructor(
    private readonly log: LogReader,
    private readonly database: Database,
    writer: LogWriter,
  ) {
    // After the replies, when the repositories have the state that follows these events.
    writer.onCommit((commit) => setImmediate(() => this.takeOwn(commit)));
    writer.follower = { head: () => this.head, startAgain: () => this.startAgain() };
  }

  /** Hears each event once, in order. It must be quick, and must not throw. The function that is returned ends that. */
  onEvents(listener: (events: readonly StoredEvent[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Hears that the log no longer has what the feed has handed on. Whatever was derived from that must be dropped. */
  onLoss(listener: () => void): void {
    this.lossListeners.push(listener);
  }

  /** Whether all that was committed this long ago has been handed on. */
  isWithin(milliseconds: number): boolean {
    return performance.now() - this.caughtUpAt < milliseconds;
  }

  /** Nothing has been appended for a while, so pollers can rest until the log moves. */
  get isQuiet(): boolean {
    return performance.now() - this.movedAt > QUIET_AFTER_MS;
  }

  /** While it is on, other nodes' events are heard with little delay. */
  followClosely(isOn: boolean): void {
    this.waitMs = WAIT_MS[isOn && this.database.isShared ? 'closely' : 'usually'];
    this.pacer.runWithin(this.waitMs.poll);
  }

  /**
   * For a subscription, which has just read the log's `head`. The events come from memory if that has them,
   * and the same hash at the head. Listeners have heard of them first.
   */
  async read(after: number, upTo: number, head: Head, filter: EventFilter): Promise<StoredEvent[]> {
    if (this.head && this.head.position < head.position) await this.sharedPoll();

    const [from, to] = [this.indexOf(after + 1), this.indexOf(upTo + 1)];
    if (filter.isFromLog || from < 0 || this.hashAt(head.position) !== head.hash)
      return readInTurn(() => this.log.readRangeAsStored(after, upTo, filter));
    return this.recent
      .slice(from, to)
      .filter((event) => matches(filter, event))
      .slice(0, filter.limit);
  }

  /** Hands on all that was committed before this call. It can tell only of a recent event. */
  async isLast({ stream, version, at }: EventRef): Promise<boolean> {
    await this.sharedPoll();
    const last = this.lastByStream.get(stream);
    return last?.version === version && last.at === at;
  }

  async onModuleInit(): Promise<void> {
    this.head = await this.log.head();
    this.pacer.runWithin(this.waitMs.poll);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  /** What this node has appended need not be read back, unless another's events came between. */
  private takeOwn({ events }: Commit): void {
    if (!this.head) return;
    const { position } = this.head;
    const fresh = events.filter((event) => event.position > position);
    if (fresh[0] && fresh[0].position > position + 1) this.pacer.runWithin(this.waitMs.gap);
    else this.publish(fresh);
  }

  private async step(): Promise<number> {
    await this.sharedPoll().catch((error: unknown) => {
      warnOfRetry(this.logger, 'The log will be read again', error);
    });
    return this.waitMs.poll;
  }

  /** It reads its last event again, to see that the log still has it. This node may append meanwhile. */
  private async poll(): Promise<void> {
    for (let isDone = false; !isDone;) {
      const [from = EMPTY_HEAD, startedAt, losses] = [this.head, performance.now(), this.losses];
      const events = await this.log.readFrom(from.position, BATCH);
      // An append has found the loss meanwhile.
      if (losses !== this.losses) continue;
      const { position } = this.head ?? from;

      const lastKnown = events.findLast((event) => event.position <= position) ?? EMPTY_HEAD;
      const expected = lastKnown.position === from.position ? from.hash : this.hashAt(lastKnown.position);
      if (lastKnown.hash === expected) this.publish(events.filter((event) => event.position > position));
      else await this.startAgain();

      isDone = events.length < BATCH;
      if (isDone) this.caughtUpAt = startedAt;
    }
  }

  private publish(events: StoredEvent[]): void {
    const last = events.at(-1);
    if (!last) return;
    this.head = last;
    this.movedAt = performance.now();
    if (this.recent.push(...events) > 2 * BATCH) this.recent = this.recent.slice(-BATCH);
    for (const event of events) this.lastByStream.set(event.stream, event);
    for (const listener of this.listeners) listener(events);
  }

  private async startAgain(): Promise<void> {
    const { position: lost } = this.head ?? EMPTY_HEAD;
    this.head = await this.log.head();
    this.recent = [];
    this.lastByStream.clear();
    this.losses++;
    this.movedAt = performance.now();
    this.logger.error(
      `The log has lost events: this node had followed it to position ${lost}, and it ends at ${this.head.position}. Caches are dropped, and streams ended.`,
    );
    for (const listener of this.lossListeners) listener();
  }

  private hashAt(position: number): string | undefined {
    return this.recent[this.indexOf(position)]?.hash;
  }

  private indexOf(position: number): number {
    return position - (this.recent[0]?.position ?? Infinity);
  }
}
