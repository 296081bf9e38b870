import { setTimeout as sleep } from 'node:timers/promises';
import type { ProjectionStatus } from '#contract';
import type { Database } from '#database';
import { shared } from '../../batcher.js';
import type { EventStore } from '../../event-store.js';
import { EventFailed, RETRY_MS, type Subscriber, Subscription } from '../subscription.js';
import { buildingOf, type Generation, Generations, liveOf } from './generations.js';
import { project } from './project.js';
import type { Projection } from './projection.js';
import { Purger } from './purger.js';
import { WaitingReaders } from './waiting-readers.js';

const TIMING = {
  /** How long a reader waits for the projection. */
  patienceMs: 2000,
  /** How long events may gather, since a large batch costs far less for each. */
  gatherMs: 400,
  /** The same for a second after a read, so that the next reader finds little to wait for. */
  gatherWhileReadMs: 25,
  /** How soon to look again while a reader waits for another node. */
  contendedMs: 5,
};

const REBUILD_POLL_MS = 50;

export class NotRebuiltYet extends Error {
  readonly code = 'unavailable';

  constructor(name: string, isLost: boolean) {
    super(
      isLost
        ? `The log has lost events, so the ${name} are not rebuilt after the upgrade until an admin acts.`
        : `The ${name} are being rebuilt after an upgrade. Try again in a moment.`,
    );
  }
}

/** One projection on one node: a subscription for the generation that readers see, and one for its rebuild. */
export class ReadModel {
  private readonly timing: typeof TIMING;
  private readonly generations: Generations;
  private readonly live: Subscription<Generation>;
  private readonly rebuild: Subscription<Generation>;
  private readonly purger: Purger;
  private readonly readers = new WaitingReaders();
  private readAt = -Infinity;
  /** A rebuild that is not done by then is a long one, and readers who waited for it would only hold their places. */
  private rebuiltBy?: number;
  /** Those who ask together share one query. */
  private readonly lookUp = shared(() => this.generations.all());

  constructor(
    database: Database,
    private readonly store: EventStore,
    readonly projection: Projection,
    timing: Partial<typeof TIMING> = {},
  ) {
    this.timing = { ...TIMING, ...timing };
    this.generations = new Generations(database, projection);
    this.purger = new Purger(this.generations);
    this.live = new Subscription(store.feed, this.liveSubscriber());
    this.rebuild = new Subscription(store.feed, this.rebuildSubscriber());
  }

  /** As far as this node has found. */
  get isHalted(): boolean {
    return this.live.isHalted;
  }

  async start({ rebuild } = { rebuild: false }): Promise<void> {
    await this.generations.begin({ rebuild });
    this.live.start();
    this.rebuild.wake();
  }

  async stop(): Promise<void> {
    await Promise.all([this.live.stop(), this.rebuild.stop(), this.purger.stop()]);
  }

  async untilFresh(): Promise<number> {
    this.readAt = performance.now();
    const live = await this.liveOfThisVersion();
    const lag = live.head.position - live.position;
    // Nobody knows how many events it lacks.
    if (live.isLost) return Math.max(1, lag);
    if (lag === 0 || this.live.whyHalted(live)) return lag;

    const waited = this.readers.waitFor(live.head.position, this.timing.patienceMs);
    this.readers.reach(live.position);
    this.live.wake();
    return waited;
  }

  async status(): Promise<ProjectionStatus> {
    const all = await this.lookUp();
    const [live, building] = [liveOf(all), buildingOf(all)];
    // A rebuild is the cure for a live generation that is halted, so it is the one whose fate is told.
    const reason = building ? this.rebuild.whyHalted(building) : this.live.whyHalted(live);
    return {
      name: this.projection.name,
      position: live.position,
      lag: live.head.position - live.position || Number((await this.projection.followers?.areBehind()) ?? 0),
      state: reason ? 'halted' : building ? 'rebuilding' : 'live',
      rebuildPosition: building?.position ?? null,
      ...(reason && { reason }),
      ...(live.isLost && { hasLostEvents: true }),
    };
  }

  async checkpoint(): Promise<Generation> {
    return liveOf(await this.lookUp());
  }

  /** Today's queries could misread the rows that another version has written. */
  private async liveOfThisVersion(): Promise<Generation> {
    for (;;) {
      const live = await this.checkpoint();
      if (live.codeVersion === this.projection.version) return live;
      if (live.isLost || performance.now() > (this.rebuiltBy ??= performance.now() + this.timing.patienceMs))
        throw new NotRebuiltYet(this.projection.name, live.isLost);
      await sleep(REBUILD_POLL_MS);
    }
  }

  private liveSubscriber(): Subscriber<Generation> {
    const { projection, readers, timing } = this;
    return {
      name: `The ${projection.name} projection`,
      reads: projection.reads,
      gatherMs: () => (performance.now() - this.readAt < 1000 ? timing.gatherWhileReadMs : timing.gatherMs),
      retryMs: () => (readers.isEmpty ? RETRY_MS : timing.contendedMs),
      readCheckpoint: async () => {
        const all = await this.lookUp();
        if (buildingOf(all)) this.rebuild.wake(RETRY_MS);
        this.purger.notice(all);

        const live = liveOf(all);
        if (live.codeVersion !== projection.version) return { waitMs: RETRY_MS };
        readers.reach(live.position);
        return live;
      },
      handle: async (batch) => {
        const reached = await project(batch, projection, this.generations, this.store.aggregates).catch(
          (error: unknown) => {
            if (error instanceof EventFailed) readers.giveUpAt(error.position - 1);
            throw error;
          },
        );
        readers.reach(reached);
        return reached;
      },
    };
  }

  /** It is never started, so the feed does not wake it: it runs on until it has caught up. */
  private rebuildSubscriber(): Subscriber<Generation> {
    const { projection } = this;
    return {
      name: `The rebuild of ${projection.name}`,
      reads: { ...projection.reads, isFromLog: true },
      readCheckpoint: async () => {
        const building = buildingOf(await this.lookUp());
        return building?.codeVersion === projection.version ? building : { waitMs: Infinity };
      },
      handle: (batch) => project(batch, projection, this.generations, this.store.aggregates),
      caughtUp: async (built) => {
        await this.generations.makeLive(built);
        this.rebuild.wake();
        this.live.wake();
      },
    };
  }
}
