/** Lets only so many think at once, and those who have run out of patience. */
export class Cores {
  private thinking = 0;
  private readonly waiting = new Map<() => void, number>();

  constructor(readonly count: number) {}

  /** Whoever's patience ends first gets the next core. */
  async use<Result>(patienceMs: number, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((resolve) => {
      const go = (): void => {
        clearTimeout(timer);
        this.waiting.delete(go);
        this.thinking++;
        resolve();
      };
      const timer = setTimeout(go, patienceMs);
      this.waiting.set(go, performance.now() + patienceMs);
      this.admit();
    });
    try {
      return await work();
    } finally {
      this.thinking--;
      this.admit();
    }
  }

  private admit(): void {
    if (this.thinking < this.count) [...this.waiting].sort(([, a], [, b]) => a - b)[0]?.[0]();
  }
}
