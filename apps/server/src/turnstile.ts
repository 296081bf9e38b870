/** Enough to share the work of warming up, and few enough that Postgres can start on one group while Node does the next. */
const GROUP = 32;

/**
 * Lets waiting requests through in groups, one group to a turn of the event loop. Their promises then advance in step,
 * so each stage runs many times while its code is still in the processor's cache. A lone request waits for nobody.
 */
export class Turnstile {
  private readonly waiting: (() => void)[] = [];

  pass(proceed: () => void): void {
    if (this.waiting.push(proceed) === 1) setImmediate(() => this.turn());
  }

  private turn(): void {
    const group = this.waiting.splice(0, GROUP);
    if (this.waiting.length > 0) setImmediate(() => this.turn());
    for (const proceed of group) proceed();
  }
}
