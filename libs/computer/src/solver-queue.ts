import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { FairQueue, RateLimited, type Requester, Unavailable } from '#http';
import { type Asker, turnsBefore } from './turns-before.js';

/** For one who has been told to ask again. It outlasts a client's wait for a reply that was lost. */
export const PLACE_KEPT_MS = 15_000;
const MAX_REQUESTS_A_PLACE = 16;

export interface Job<Result> {
  /** Jobs with the same key have the same result, and are done once. */
  readonly key: string;
  run(signal: AbortSignal): Promise<Result>;
}

/** One caller's wait for one job, however many requests it takes. */
interface Place extends Asker {
  readonly key: string;
  readonly left: AbortController;
  readonly result: Promise<unknown>;
  readonly settle: (result: Promise<unknown>) => void;
  requests: number;
  lapse?: NodeJS.Timeout;
}

/**
 * Analyses and fair play's counts take turns for one thread. Each who wants a job has a place of their own, and the first
 * whose turn comes gets it done for all. So nobody depends on another's place, or on their staying.
 */
@Injectable()
export class SolverQueue implements OnModuleDestroy {
  private readonly queue = new FairQueue({
    atOnce: { node: 1, address: 1, caller: 1 },
    maxWaiting: { node: 1000, caller: 10 },
    maxWaitMs: 30 * 60_000,
  });
  /** In order of arrival. */
  private readonly places = new Map<string, Place>();
  private running?: { readonly key: string; readonly stop: AbortController };
  private isStopping = false;

  /** The places of those who wait, also for the job that is running. */
  get length(): number {
    return this.places.size;
  }

  /** With `atMostMs`, it resolves with nothing after that time, and keeps their place for their next request. */
  wait<Result>(requester: Requester, job: Job<Result>): Promise<Result>;
  wait<Result>(requester: Requester, job: Job<Result>, atMostMs: number): Promise<Result | undefined>;
  async wait(requester: Requester, job: Job<unknown>, atMostMs?: number): Promise<unknown> {
    const { gone } = requester;
    gone.throwIfAborted();
    if (this.isStopping) throw stopping();
    const place = this.places.get(nameOf(requester, job)) ?? this.enter(requester, job);
    if (place.requests >= MAX_REQUESTS_A_PLACE)
      throw new RateLimited('Too many of your requests are waiting.');

    requester.leaveReadQueue?.();
    clearTimeout(place.lapse);
    place.requests++;
    try {
      return await within(place.result, gone, atMostMs);
    } finally {
      if (--place.requests === 0) {
        if (gone.aborted || place.left.signal.aborted) this.leave(place);
        else place.lapse = setTimeout(() => this.leave(place), PLACE_KEPT_MS);
      }
    }
  }

  /** About how many other jobs come before theirs: 0 only if it is running. Nothing, if they have no place. */
  ahead(requester: Requester, job: Job<unknown>): number | undefined {
    const own = this.places.get(nameOf(requester, job));
    if (!own) return undefined;
    if (own.key === this.running?.key) return 0;

    const firsts = new Map<string, Place>();
    for (const place of this.places.values()) if (!firsts.has(place.key)) firsts.set(place.key, place);
    const before = (place: Place): number =>
      turnsBefore(
        [...this.places.values()].filter(
          (other) => other === (other.key === own.key ? place : firsts.get(other.key)),
        ),
        place,
      );
    return Math.max(1, Math.min(before(own), before(firsts.get(own.key) ?? own)));
  }

  /** A stop waits for every request, and these could take minutes. */
  onModuleDestroy(): void {
    this.isStopping = true;
    for (const place of this.places.values()) this.end(place, Promise.reject(stopping()));
  }

  private enter({ address, id }: Requester, job: Job<unknown>): Place {
    let settle!: Place['settle'];
    const result = new Promise((resolve) => (settle = resolve));
    // It may fail between two requests, when nobody listens.
    result.catch(() => undefined);
    const place: Place = {
      address,
      id,
      key: job.key,
      left: new AbortController(),
      result,
      settle,
      requests: 0,
    };
    this.places.set(nameOf(place, job), place);

    const { signal } = place.left;
    const turn = this.queue.run({ address, id, gone: signal }, async () => {
      if (!signal.aborted) await this.run(job);
    });
    turn.catch(() => this.end(place, turn));
    return place;
  }

  private async run(job: Job<unknown>): Promise<void> {
    const stop = new AbortController();
    this.running = { key: job.key, stop };
    const result = job.run(stop.signal);
    await Promise.allSettled([result]);
    this.running = undefined;
    // Whoever has come since it was stopped waits for a run of their own.
    if (!stop.signal.aborted) for (const place of this.placesFor(job.key)) this.end(place, result);
  }

  private end(place: Place, result: Promise<unknown>): void {
    place.settle(result);
    this.leave(place);
  }

  private leave(place: Place): void {
    if (place.left.signal.aborted) return;
    clearTimeout(place.lapse);
    this.places.delete(nameOf(place, place));
    place.left.abort();
    if (this.running?.key === place.key && this.placesFor(place.key).length === 0) this.running.stop.abort();
  }

  private placesFor(key: string): Place[] {
    return [...this.places.values()].filter((place) => place.key === key);
  }
}

function nameOf({ address, id }: Asker, { key }: { readonly key: string }): string {
  return `${address} ${id ?? ''} ${key}`;
}

function stopping(): Unavailable {
  return new Unavailable('This node is stopping.');
}

/** The result, or nothing after that time. It rejects when they go. */
async function within(result: Promise<unknown>, gone: AbortSignal, atMostMs?: number): Promise<unknown> {
  const ended = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      result.then(resolve, reject);
      gone.addEventListener('abort', () => reject(gone.reason as Error), { signal: ended.signal });
      if (atMostMs !== undefined) timer = setTimeout(resolve, atMostMs);
    });
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}
