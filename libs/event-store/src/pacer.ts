/** Runs a task again and again, never twice at once. The task resolves with the longest wait until its next run. */
export class Pacer {
  private due = Infinity;
  private timer?: NodeJS.Timeout;
  private running?: Promise<void>;
  private isStopped = false;

  constructor(private readonly task: () => Promise<number>) {}

  /** A run starts within this time, or as soon after it as the present one has ended. */
  runWithin(milliseconds: number): void {
    const due = performance.now() + milliseconds;
    if (due >= this.due) return;
    this.due = due;
    if (!this.running) this.schedule();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.isStopped || this.due === Infinity) return;

    const wait = this.due - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.run(), wait);
    else this.run();
  }

  private run(): void {
    this.due = Infinity;
    this.running = this.task().then((wait) => {
      this.running = undefined;
      this.due = Math.min(this.due, performance.now() + wait);
      this.schedule();
    });
  }
}
