interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Keeps one call in flight, and sends whatever queued meanwhile as the next. There is no timer: a lone item
 * leaves at once, and batches grow with the load. An item is never served by a call that began before it came.
 */
export class Batcher<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private isSending = false;

  constructor(
    private readonly send: (items: Item[]) => Promise<Result[]>,
    private readonly maxSize = Infinity,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      if (this.isSending) return;

      this.isSending = true;
      // After the promises that are under way, which may add more.
      process.nextTick(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      const batch = this.queue.splice(0, this.maxSize);
      try {
        const results = await this.send(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
      } catch (error) {
        batch.forEach(({ reject }) => reject(error));
      }
    }
    this.isSending = false;
  }
}

/** Those who ask together share one call of `work`, which began after they asked. */
export function shared<Result>(work: () => Promise<Result>): () => Promise<Result> {
  const batcher = new Batcher(async (askers: null[]) => Array<Result>(askers.length).fill(await work()));
  return () => batcher.add(null);
}
