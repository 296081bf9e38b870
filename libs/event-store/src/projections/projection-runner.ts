import { Logger } from '@nestjs/common';
import { type Database, isUnavailable } from '#database';
import { Batcher } from '../log/batcher.js';
import type { LogReader } from '../log/log-reader.js';
import { type LogTail, REST_MS } from '../log/log-tail.js';
import type { LogWriter } from '../log/log-writer.js';
import { type Checkpoint, Checkpoints, liveOf } from './checkpoints.js';
import { Pacer } from '../pacer.js';
import type { Projection, ProjectionStatus } from './projection.js';
import { Purger } from './purger.js';
import { WaitingReaders } from './waiting-readers.js';

const BATCH = 2000;

const TIMING = {
  /** How long a reader waits for the projection. */
  patienceMs: 2000,
  /** How soon to look at the log again with nothing to do. */
  idleMs: 1000,
  /** How long this node's own events may gather into a batch worth a transaction. */
  gatherMs: 400,
  /** How long after a read it counts as being read. */
  beingReadMs: 1000,
  /** How long events may gather meanwhile: the next reader should find little to wait for. */
  gatherWhileReadMs: 25,
  /** How soon to look again while a reader waits for another node's batch. */
  contendedMs: 5,
};

/** Keeps one projection up with the log. Every node runs one; the checkpoints decide whose batch counts. */
export class ProjectionRunner {
  private readonly logger = new Logger(ProjectionRunner.name);
  private readonly checkpoints: Checkpoints;
  private readonly purger: Purger;
  private readonly timing: typeof TIMING;
  private readonly pacer = new Pacer(() => this.step());
  private readonly readers = new WaitingReaders();
  /** The position at which each halted generation stands. */
  private readonly halts = new Map<number, number>();
  /** The live generation, if it is of another code version and no node turned out to be advancing it. */
  private orphan?: Checkpoint;
  private readAt = -Infinity;
  private readonly surveys = new Batcher(async (askers: null[]) => {
    const survey = await this.checkpoints.survey();
    return askers.map(() => survey);
  });

  constructor(
    database: Database,
    private readonly log: LogReader,
    writer: LogWriter,
    private readonly tail: LogTail,
    readonly projection: Projection,
    timing: Partial<typeof TIMING> = {},
  ) {
    this.timing = { ...TIMING, ...timing };
    this.checkpoints = new Checkpoints(database, projection);
    this.purger = new Purger(this.checkpoints, projection.version);
    tail.onAdvance(() => this.pacer.runWithin(this.timing.idleMs));
    writer.onAppend(() => {
      const isBeingRead = performance.now() - this.readAt < this.timing.beingReadMs;
      this.pacer.runWithin(isBeingRead ? this.timing.gatherWhileReadMs : this.timing.gatherMs);
    });
  }

  async start({ rebuild } = { rebuild: false }): Promise<void> {
    await this.checkpoints.beginGeneration({ rebuild });
    this.pacer.runWithin(0);
  }

  async stop(): Promise<void> {
    await this.pacer.stop();
    await this.purger.stop();
  }

  async untilFresh(): Promise<number> {
    this.readAt = performance.now();
    const survey = await this.surveys.add(null);
    const live = liveOf(survey);
    const lag = survey.head - live.position;
    if (lag === 0 || this.isHalted(live) || this.isOrphan(live)) return lag;

    const waited = this.readers.waitFor(survey.head, this.timing.patienceMs);
    this.readers.reach(live.position);
    this.pacer.runWithin(0);

    const behind = await waited;
    if (behind === lag && live.codeVersion !== this.projection.version) this.orphan = live;
    return behind;
  }

  async status(): Promise<ProjectionStatus> {
    const survey = await this.surveys.add(null);
    const live = liveOf(survey);
    const building = survey.generations.find(({ state }) => state === 'building');
    // A rebuild is the cure for a live generation that is stuck, so it is the one whose fate is told.
    const isHalted = building ? this.isHalted(building) : this.isHalted(live) || this.isOrphan(live);
    return {
      name: this.projection.name,
      position: live.position,
      lag: survey.head - live.position,
      state: isHalted ? 'halted' : building ? 'rebuilding' : 'live',
      rebuildPosition: building?.position ?? null,
    };
  }

  private async step(): Promise<number> {
    try {
      const survey = await this.surveys.add(null);
      this.readers.reach(liveOf(survey).position);
      this.purger.notice(survey.generations);

      let hasMore = false;
      for (const checkpoint of survey.generations)
        hasMore = (await this.tend(checkpoint, survey.head)) || hasMore;
      if (hasMore) return 0;
      if (!this.readers.isEmpty) return this.timing.contendedMs;
      const isDone = survey.generations.every(
        ({ state, position }) => state === 'live' && position === survey.head,
      );
      return isDone && this.tail.isQuiet ? REST_MS : this.timing.idleMs;
    } catch (error) {
      this.logger.warn(`The ${this.projection.name} projection will try again: ${String(error)}`);
      return this.timing.idleMs;
    }
  }

  /** Does one batch of work for a generation, and tells whether there is more to do at once. */
  private async tend(checkpoint: Checkpoint, head: number): Promise<boolean> {
    const { state, codeVersion, position } = checkpoint;
    if ((state !== 'live' && state !== 'building') || codeVersion !== this.projection.version) return false;

    const to = Math.min(head, position + (this.isHalted(checkpoint) ? 1 : BATCH));
    const reached = position < to ? await this.advance(checkpoint, to) : position;
    if (state === 'live') this.readers.reach(reached);
    if (state === 'building' && reached === head) {
      await this.checkpoints.flipTo(checkpoint);
      return true;
    }
    return reached > position && reached < head;
  }

  /** Resolves with the position reached. A batch that fails is halved, down to the one event at fault. */
  private async advance(from: Checkpoint, to: number): Promise<number> {
    try {
      const events = await this.log.readRange(from.position, to, this.projection.reads);
      const hasMoved = await this.checkpoints.advance(from, to, async (transaction) => {
        if (events.length > 0) await this.projection.apply(events, from.generation, transaction);
      });
      return hasMoved ? to : from.position;
    } catch (error) {
      if (to > from.position + 1) {
        // A batch can be too heavy to finish in time. This throws if it was the database that went away.
        await this.checkpoints.survey();
        return this.advance(from, Math.floor((from.position + to) / 2));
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
    this.halts.set(generation, position);
    if (state === 'live') this.readers.releaseAll();
  }

  private isHalted({ generation, position }: Checkpoint): boolean {
    return this.halts.get(generation) === position;
  }

  private isOrphan({ generation, position }: Checkpoint): boolean {
    return this.orphan?.generation === generation && this.orphan.position === position;
  }
}
