import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, warnOfRetry } from '#database';
import { Feed, Pacer, shared } from '#event-store';
import { KINDS, RANKINGS_VERSION, RankingsProjection } from '../projection/rankings.projection.js';
import { ALL_TIME, ALL_TIME_OF_BOTS, type Latest, Rankings } from '../rankings.js';
import { type Progress, writeSlice } from './view-rows.js';

const SOON_MS = 100;
const RETRY_MS = 1000;
/** A rebuild on another node leaves no event to wake this one. */
const IDLE_MS = 30_000;
/** Corrections come in runs, which can share one fold. */
const AFTER_CORRECTION_MS = 500;
const LONGEST_REST_MS = 10_000;

const STATE = `
  SELECT live.position AS reached, code_version = ${RANKINGS_VERSION} AS "isReadable",
         stored.generation <> live.generation OR resume_at IS NOT NULL
           OR stored.position < (SELECT coalesce(max(position), 0) FROM ranking_rows WHERE generation = live.generation) AS "isBehind"
    FROM live_rankings AS live, rated_up_to AS stored`;

interface State {
  readonly reached: number;
  /** Not until an upgrade has rebuilt the projection. */
  readonly isReadable: boolean;
  readonly isBehind: boolean;
}

/** Keeps a copy of the fold in the tables behind the schema `reporting`. Any node may, one slice at a time. */
@Injectable()
export class SqlViews implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(SqlViews.name);
  private readonly pacer = new Pacer(() => this.step());
  private readonly write = shared(() => this.writeNext());
  /** The last fact in the log, as far as the feed has told. */
  private awaited = 0;
  private written?: Pick<Latest, 'era' | 'position'> & { progress: Progress };
  private restsUntil = 0;
  private runBeganAt?: number;

  constructor(
    private readonly database: Database,
    private readonly rankings: Rankings,
    private readonly feed: Feed,
    private readonly projection: RankingsProjection,
  ) {}

  /** An import runs the projections without it, and leaves the views to the next start. */
  onApplicationBootstrap(): void {
    this.projection.followers = { areBehind: () => this.areBehind() };
    this.pacer.runWithin(SOON_MS);
    this.feed.onEvents((events) => {
      const last = events.findLast(({ type }) => type in KINDS);
      if (!last) return;
      this.awaited = last.position;
      const isCorrection = !['GameWon', 'GameDrawn'].includes(last.type) || 'playedAt' in last.data;
      if (isCorrection && performance.now() < (this.runBeganAt ??= performance.now()) + LONGEST_REST_MS)
        this.restsUntil = Math.max(this.restsUntil, performance.now() + AFTER_CORRECTION_MS);
      this.pacer.runWithin(SOON_MS);
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.pacer.stop();
  }

  /** For a reader, who may look at the views next. It waits for one slice, and not for a long rewrite. */
  async keepUpWith({ era, position }: Latest): Promise<void> {
    const { written } = this;
    if (written?.progress === 'more' || (written?.era === era && written.position >= position)) return;
    const isDone = await this.write().then(
      (progress) => progress === 'done',
      // The reader's answer does not depend on it, and the next step tells of the failure.
      () => false,
    );
    if (!isDone) this.pacer.runWithin(SOON_MS);
  }

  private async areBehind(): Promise<boolean> {
    const { isReadable, isBehind } = await this.state();
    if (isReadable && isBehind) this.pacer.runWithin(0);
    return isReadable && isBehind;
  }

  private async step(): Promise<number> {
    if (performance.now() < this.restsUntil) return this.restsUntil - performance.now();
    this.runBeganAt = undefined;
    try {
      const { reached, isReadable, isBehind } = await this.state();
      if (!isReadable) return RETRY_MS;
      if (!isBehind) {
        if (this.written) this.written.progress = 'done';
        return reached >= this.awaited ? IDLE_MS : this.feed.isQuiet ? RETRY_MS : SOON_MS;
      }

      // Resting after the fold lets corrections that come together share the next. Resting after a slice lets moves by.
      const begunAt = performance.now();
      await this.rankings.latest();
      const foldedAt = performance.now();
      const progress = await this.write();
      const restMs = Math.min(2 * (foldedAt - begunAt) + (performance.now() - foldedAt) / 2, LONGEST_REST_MS);
      this.restsUntil = performance.now() + restMs;
      return progress === 'more' ? restMs : SOON_MS;
    } catch (error) {
      warnOfRetry(this.logger, 'The SQL views will be brought up to date again', error);
      return RETRY_MS;
    }
  }

  private async writeNext(): Promise<Progress> {
    const latest = await this.rankings.latest();
    const progress = await this.rankings.withTable(latest, ALL_TIME, (people) =>
      this.rankings.withTable(latest, ALL_TIME_OF_BOTS, (bots) =>
        this.database.transaction((transaction) =>
          writeSlice(latest, (id) => people.figuresOf(id) ?? bots.figuresOf(id), transaction),
        ),
      ),
    );
    this.written = { era: latest.era, position: latest.position, progress };
    return progress;
  }

  private async state(): Promise<State> {
    const [state] = await this.database.query<State[]>(STATE);
    return state ?? { reached: 0, isReadable: false, isBehind: false };
  }
}
