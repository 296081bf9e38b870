import { Injectable, Logger } from '@nestjs/common';
import { LogWriter } from '#event-store';

/** Beyond this, the machine's clock is worth a warning. */
const SKEW_MS = 2000;

/** The database's time, by which all nodes go. Between two readings of it, a node counts on a clock that nobody can set. */
@Injectable()
export class SharedClock {
  private offset = Date.now() - performance.now();
  private isSkewed = false;

  constructor(writer: LogWriter) {
    writer.now = () => this.now();
  }

  /** How far this machine's clock is ahead. */
  get skewMs(): number {
    return Date.now() - this.now();
  }

  /** In epoch milliseconds. */
  now(): number {
    return Math.floor(performance.now() + this.offset);
  }

  /** The database read this time at some moment since `sentAt`, so a slow answer moves the clock no more than it must. */
  set(time: number, sentAt: number): void {
    this.offset = Math.min(Math.max(this.offset, time - performance.now()), time + 1 - sentAt);

    const wasSkewed = this.isSkewed;
    this.isSkewed = Math.abs(this.skewMs) > SKEW_MS;
    if (this.isSkewed && !wasSkewed) {
      const skew = `${Math.round(Math.abs(this.skewMs) / 1000)} s ${this.skewMs > 0 ? 'ahead of' : 'behind'}`;
      new Logger(SharedClock.name).warn(`This machine's clock is ${skew} the database's, by which games go.`);
    }
  }
}
