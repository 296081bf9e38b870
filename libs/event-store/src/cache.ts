import { LRUCache } from 'lru-cache';

/** A bound on the number of values, or on the sum of their sizes. */
export type CacheOptions<Value> =
  | { readonly max: number; readonly ttl?: number; readonly ttlAutopurge?: boolean }
  | { readonly maxSize: number; readonly sizeCalculation: (value: Value) => number };

/** For something of each stream, which is taken to grow with its events. It holds some 20,000 streams of 25 events. */
export const BY_STREAM = {
  maxSize: 2_500_000,
  sizeCalculation: ({ version }: { readonly version: number }): number => 100 + version,
};

/**
 * Keeps what was derived from the log, and empties itself when the log loses commits. The feed holds on to it for as
 * long as the node runs, so one that serves a single request is given no feed.
 */
export class Cache<Value extends object | string | number> {
  private readonly values: LRUCache<string, Value>;
  private readonly computing = new Map<string, Promise<Value | undefined>>();
  private invalidations = 0;

  constructor(feed: { onLoss(listener: () => void): void } | undefined, options: CacheOptions<Value>) {
    this.values = new LRUCache(options);
    feed?.onLoss(() => {
      this.invalidations++;
      this.values.clear();
      this.computing.clear();
    });
  }

  get(key: string): Value | undefined {
    return this.values.get(key);
  }

  /** It does not count as a use. */
  peek(key: string): Value | undefined {
    return this.values.peek(key);
  }

  /** For a value that is known to hold now. One that had to be awaited, and that nothing checks when it is used, goes through `fetch` or `fill`. */
  set(key: string, value: Value): void {
    this.values.set(key, value);
  }

  delete(key: string): void {
    this.invalidations++;
    this.values.delete(key);
    this.computing.delete(key);
  }

  /** What is kept, or else what `compute` finds. Those who ask meanwhile share that computation. */
  fetch(key: string, compute: () => Promise<Value>): Promise<Value>;
  fetch(key: string, compute: () => Promise<Value | undefined>): Promise<Value | undefined>;
  async fetch(key: string, compute: () => Promise<Value | undefined>): Promise<Value | undefined> {
    const known = this.get(key) ?? this.computing.get(key);
    if (known !== undefined) return known;

    const computation = this.fill(async (keep) => {
      const value = await compute();
      if (value !== undefined) keep(key, value);
      return value;
    });
    this.computing.set(key, computation);
    try {
      return await computation;
    } finally {
      if (this.computing.get(key) === computation) this.computing.delete(key);
    }
  }

  /**
   * For work that finds several values, or learns their keys on the way. Once the log has lost commits, or any key has
   * been deleted, `keep` does nothing: the work may have read from before that.
   */
  fill<Result>(work: (keep: (key: string, value: Value) => void) => Promise<Result>): Promise<Result> {
    const { invalidations } = this;
    return work((key, value) => {
      if (this.invalidations === invalidations) this.set(key, value);
    });
  }
}
