const TICK_MS = 100;

/** With no tick for so long, this process stood still: after Ctrl-Z, or while its terminal took no output. */
const STANDSTILL_MS = 1000;

/** The time that programs are charged. It leaves out that in which their answers could not be read. */
export class Stopwatch {
  private elapsedMs = 0;
  private readAt = performance.now();
  private readonly ticks = setInterval(() => this.now(), TICK_MS).unref();

  now(): number {
    const before = this.readAt;
    this.readAt = performance.now();
    if (this.readAt - before < STANDSTILL_MS) this.elapsedMs += this.readAt - before;
    return this.elapsedMs;
  }

  /** For work that blocks the event loop. */
  without<Result>(work: () => Result): Result {
    this.now();
    const result = work();
    this.readAt = performance.now();
    return result;
  }

  close(): void {
    clearInterval(this.ticks);
  }
}
