import { Logger } from '@nestjs/common';
import type { ProjectionStatus } from '#contract';
import { type Database, isUnavailable } from '#database';
import type { EventStore } from '../../event-store.js';
import { Batcher } from '../../batcher.js';
import type { Head } from '../../postgres/chain.js';
import { REST_MS } from '../../postgres/feed.js';
import { Pacer } from '../../pacer.js';
import { WaitingReaders } from './waiting-readers.js';
import { type Checkpoint, Checkpoints, liveOf } from './checkpoints.js';
import { Lull } from './lull.js';
import { applyBatch, type Projection } from './projection.js';
import { Purger } from './purger.js';

const BATCH = 2000;

const TIMING = {
  /** How long a reader waits for the projection. */
  patienceMs: 2000,
  /** How soon to look at the log again with nothing to do. */
  idleMs: 1000,
  /** How long events may gather into a batch worth a transaction. */
  gatherMs: 400,
  /** How long the log must be still for the gathering to end early. */
  lullMs: 50,
  /** How long after a read it counts as being read. */
  beingReadMs: 1000,
  /** How long events may gather meanwhile: the next reader should find little to wait for. */
  gatherWhileReadMs: 25,
  /** How soon to look again while a reader waits for another node's batch. */
  contendedMs: 5,
};

/** Keeps one projection up with the log. Every node runs one; the checkpoints decide whose batch counts. */
export class ProjectionRunner {
  /** As of this node's last attempt. */
  isLiveHalted = false;
  private readonly logger = new Logger(ProjectionRunner.name);
  private readonly checkpoints: Checkpoints;
  private readonly purger: Purger;
  private readonly lull: Lull;
  private readonly timing: typeof TIMING;
  private readonly pacer = new Pacer(() => this.step());
  private readonly readers = new WaitingReaders();
  /** The position at which each halted generation stands, and why. */
  private readonly halts = new Map<number, { position: number; reason: string }>();
  /** The live generation, if it is of another code version and no node turned out to be advancing it. */
  private orphan?: Checkpoint;
  private readAt = -Infinity;
  private readonly statuses = new Batcher(async (askers: null[]) => {
    const status = await this.checkpoints.status();
    return askers.map(() => status);
  });

  constructor(
    database: Database,
    private readonly store: EventStore,
    readonly projection: Projection,
    timing: Partial<typeof TIMING> = {},
  ) {
    this.timing = { ...TIMING, ...timing };
    this.checkpoints = new Checkpoints(database, projection);
    this.purger = new Purger(this.checkpoints, projection.version);
    // By the query that the steps share, so that a slow database ties up no further connection.
    const readHead = async (): Promise<Head> => (await this.statuses.add(null)).head;
    this.lull = new Lull(readHead, this.timing.lullMs, () => this.pacer.runWithin(0));
    store.feed.subscribe((events) => this.gather(Number(events.at(-1)?.position)));
  }

  async start({ rebuild } = { rebuild: false }): Promise<void> {
    await this.checkpoints.beginGeneration({ rebuild });
    this.pacer.runWithin(0);
  }

  async stop(): Promise<void> {
    this.lull.stop();
    await this.pacer.stop();
    await this.purger.stop();
  }

  async untilFresh(): Promise<number> {
    this.readAt = performance.now();
    const status = await this.statuses.add(null);
    const live = liveOf(status);
    const lag = status.head.position - live.position;
    if (lag === 0 || this.isHalted(live) || this.isOrphan(live)) return lag;

    const waited = this.readers.waitFor(status.head.position, this.timing.patienceMs);
    this.readers.reach(live.position);
    this.pacer.runWithin(0);

    const behind = await waited;
    if (behind === lag && live.codeVersion !== this.projection.version) this.orphan = live;
    return behind;
  }

  async status(): Promise<ProjectionStatus> {
    const status = await this.statuses.add(null);
    const live = liveOf(status);
    const building = status.generations.find(({ state }) => state === 'building');
    // A rebuild is the cure for a live generation that is stuck, so it is the one whose fate is told.
    const reason = this.whyHalted(building ?? live, status.head);
    return {
      name: this.projection.name,
      position: live.position,
      lag: status.head.position - live.position,
      state: reason ? 'halted' : building ? 'rebuilding' : 'live',
      rebuildPosition: building?.position ?? null,
      ...(reason && { reason }),
    };
  }

  /** New events wait for others to join their batch, as long as others keep coming. */
  private gather(lastPosition: number): void {
    const isBeingRead = performance.now() - this.readAt < this.timing.beingReadMs;
    this.pacer.runWithin(isBeingRead ? this.timing.gatherWhileReadMs : this.timing.gatherMs);
    if (!isBeingRead && !this.isLiveHalted) this.lull.watchFrom(lastPosition);
  }

  private async step(): Promise<number> {
    try {
      const status = await this.statuses.add(null);
      this.readers.reach(liveOf(status).position);
      this.isLiveHalted = this.isHalted(liveOf(status));
      this.purger.notice(status.generations);

      let hasMore = false;
      for (const checkpoint of status.generations)
        hasMore = (await this.advanceGeneration(checkpoint, status.head)) || hasMore;
      if (hasMore) return 0;
      if (!this.readers.isEmpty) return this.timing.contendedMs;
      const isDone = status.generations.every(
        ({ state, position }) => state === 'live' && position === status.head.position,
      );
      return isDone && this.store.feed.isQuiet ? REST_MS : this.timing.idleMs;
    } catch (error) {
      this.logger.warn(`The ${this.projection.name} projection will try again: ${String(error)}`);
      return this.timing.idleMs;
    }
  }

  /** Does one batch of work for a generation, and tells whether there is more to do at once. */
  private async advanceGeneration(checkpoint: Checkpoint, head: Head): Promise<boolean> {
    const { state, codeVersion, position } = checkpoint;
    if ((state !== 'live' && state !== 'building') || codeVersion !== this.projection.version) return false;

    const to = Math.min(head.position, position + (this.isHalted(checkpoint) ? 1 : BATCH));
    const reached = position < to ? await this.advance(checkpoint, to, head) : position;
    if (state === 'live') this.readers.reach(reached);
    if (state === 'building' && reached === head.position) {
      await this.checkpoints.flipTo(checkpoint);
      return true;
    }
    return reached > position && reached < head.position;
  }

  /** Resolves with the position reached. A batch that fails is halved, down to the one event at fault. */
  private async advance(from: Checkpoint, to: number, head: Head): Promise<number> {
    const { aggregates, feed, reader } = this.store;
    const { reads } = this.projection;
    try {
      // A rebuild trusts nothing but the log.
      const stored = await (from.state === 'live'
        ? feed.read(from.position, to, head, reads)
        : reader.readRangeAsStored(from.position, to, reads));
      const events = stored.map((event) => aggregates.upcastAtPosition(event));
      return await this.checkpoints.advance(from, to, head, (transaction) =>
        applyBatch(this.projection, events, from.generation, transaction),
      );
    } catch (error) {
      if (to > from.position + 1) {
        // A batch can be too heavy to finish in time. This throws if it was the database that went away.
        await this.checkpoints.status();
        return this.advance(from, Math.floor((from.position + to) / 2), head);
      }
      if (isUnavailable(error)) throw error;
      this.halt(from, error);
      return from.position;
    }
  }

  private halt(checkpoint: Checkpoint, cause: unknown): void {
    const { generation, position, state } = checkpoint;
    if (!this.isHalted(checkpoint)) {
      this.logger.error(
        `The ${this.projection.name} projection is halted by event ${position + 1}: ${String(cause)}`,
      );
    }
    this.halts.set(generation, {
      position,
      reason: `Event ${position + 1} cannot be applied: ${String(cause)}`,
    });
    if (state !== 'live') return;
    this.isLiveHalted = true;
    this.readers.releaseAll();
  }

  private whyHalted(checkpoint: Checkpoint, head: Head): string | undefined {
    const ahead = checkpoint.position - head.position;
    if (ahead > 0) return `It has seen ${ahead} event${ahead === 1 ? '' : 's'} more than the log has.`;
    if (this.isOrphan(checkpoint)) return 'Another release has built it, and none of its nodes is running.';
    return this.isHalted(checkpoint) ? this.halts.get(checkpoint.generation)?.reason : undefined;
  }

  private isHalted({ generation, position }: Checkpoint): boolean {
    return this.halts.get(generation)?.position === position;
  }

  private isOrphan({ generation, position }: Checkpoint): boolean {
    return this.orphan?.generation === generation && this.orphan.position === position;
  }
}
