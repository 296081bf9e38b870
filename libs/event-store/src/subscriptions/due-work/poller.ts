import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { warnOfRetry } from '#database';
import { Feed } from '../../postgres/feed.js';
import { REST_MS } from '../subscription.js';
import { Pacer } from '../../pacer.js';
import { Projections } from '../projections/projections.js';
import type { Due, DueWork } from './due-work.js';

interface Job {
  readonly work: DueWork;
  readonly pacer: Pacer;
  readonly sending: Map<string, Promise<unknown>>;
  /** Those that an event has made due since their command began, which may have read the stream before it. */
  readonly dueAgain: Set<string>;
  /** How many commands each owner has under way. */
  readonly owners: Map<string | undefined, number>;
  /** The ids whose last command failed, which has been logged. */
  readonly failing: Set<string>;
  /** At the start, and after a full batch. Otherwise the projection keeps up by itself, and is not to be hurried. */
  mayBeBehind: boolean;
}

/** Does all due work. It keeps nothing that matters, so any node may, and a restart loses nothing. */
@Injectable()
export class Poller implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(Poller.name);
  private readonly jobs: Job[] = [];
  private isStopping = false;

  constructor(
    private readonly projections: Projections,
    private readonly feed: Feed,
  ) {}

  /** Before the application starts. */
  register(work: DueWork): void {
    const pacer = new Pacer(() => this.step(job));
    const job: Job = {
      work,
      pacer,
      sending: new Map(),
      dueAgain: new Set(),
      owners: new Map(),
      failing: new Set(),
      mayBeBehind: true,
    };
    this.jobs.push(job);
  }

  /** For work that has become due though the log has not moved. */
  wake(work: DueWork): void {
    this.jobs.find((job) => job.work === work)?.pacer.runWithin(work.everyMs);
  }

  onApplicationBootstrap(): void {
    for (const { pacer } of this.jobs) pacer.runWithin(0);
    this.feed.onEvents((events) => {
      for (const job of this.jobs) {
        job.pacer.runWithin(job.work.everyMs);
        const dues = job.work.dueAfter?.(events) ?? [];
        for (const { id } of dues.map(withOwner)) if (job.sending.has(id)) job.dueAgain.add(id);
        this.send(job, dues);
      }
    });
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.jobs.map(({ pacer }) => pacer.stop()));
    await Promise.all(this.jobs.flatMap(({ sending }) => [...sending.values()]));
  }

  private async step(job: Job): Promise<number> {
    const { work, sending } = job;
    const find = (withinMs: number): Promise<Due[]> =>
      work.find({ withinMs, except: [...sending.keys()], limit: work.limit });
    try {
      const isFresh =
        work.projection === undefined ||
        ((job.mayBeBehind || this.feed.isQuiet) &&
          (await this.projections.untilFresh(work.projection)) === 0);
      const mayRest = isFresh && this.feed.isQuiet && sending.size === 0;
      if (mayRest && (await find(REST_MS)).length === 0) return REST_MS;

      const due = await find(0);
      // Those that failed here have been done by another node.
      if (due.length === 0 && sending.size === 0) job.failing.clear();
      this.send(job, due);
      job.mayBeBehind = sending.size >= work.limit;
    } catch (error) {
      warnOfRetry(this.logger, `The ${work.name} that are due will be looked for again`, error);
    }
    return work.everyMs;
  }

  private send(job: Job, dues: readonly Due[]): void {
    const { work, sending, dueAgain, owners, failing } = job;
    for (const due of dues) {
      const { id, owner } = withOwner(due);
      const underWay = owners.get(owner) ?? 0;
      if (this.isStopping || sending.has(id) || underWay >= work.limit / Math.max(1, owners.size)) continue;

      owners.set(owner, underWay + 1);
      const done = work.send(id).then(
        () => failing.delete(id),
        (error: unknown) => {
          if (!failing.has(id))
            this.logger.error(`Of the ${work.name}, that of ${id} will be tried again: ${String(error)}`);
          failing.add(id);
        },
      );
      sending.set(
        id,
        done.finally(() => {
          sending.delete(id);
          const left = Number(owners.get(owner)) - 1;
          if (left > 0) owners.set(owner, left);
          else owners.delete(owner);
          if (dueAgain.delete(id)) this.send(job, [due]);
        }),
      );
    }
  }
}

function withOwner(due: Due): { readonly id: string; readonly owner?: string } {
  return typeof due === 'string' ? { id: due } : due;
}
