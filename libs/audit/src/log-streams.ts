import { Injectable } from '@nestjs/common';
import { Feed, type Head, LogReader, readInTurn, Subscription } from '#event-store';
import { type EventStream, frame, Unavailable } from '#http';

const PAGE = 200;
const GATHER_MS = 50;

/** Each has a subscription of its own. */
const MAX_READERS = 100;

/** Sends the log to those who follow it, each at their own pace. Their checkpoint is in memory: they resume by themselves. */
@Injectable()
export class LogStreams {
  private readers = 0;

  constructor(
    private readonly log: LogReader,
    private readonly feed: Feed,
  ) {}

  requireRoom(): void {
    if (this.readers >= MAX_READERS)
      throw new Unavailable(
        `This node has ${MAX_READERS} streams of the log open, which is as many as it may.`,
      );
  }

  /** `seen` is a head at or after the position, and stands in for the hash there. */
  serve(stream: EventStream, position: number, seen: Head, types?: readonly string[]): void {
    const subscription = new Subscription(this.feed, {
      name: 'A stream of the log',
      reads: { types, limit: PAGE },
      gatherMs: () => GATHER_MS,
      readCheckpoint: async () => ({ position, ...(await readInTurn(() => this.log.headSince(seen))) }),
      async handle({ from, upTo, events }) {
        const frames = events.map((event) => frame(event.position, JSON.stringify(event)));
        [position, seen] = [upTo, from.head];
        if (frames.length > 0) await stream.write(Buffer.concat(frames));
        return upTo;
      },
      lost: () => stream.end(),
    });

    this.readers++;
    stream.bookmark = () => position;
    stream.push([frame(position)]);
    subscription.start();
    stream.onClose(() => {
      this.readers--;
      void subscription.stop();
    });
  }
}
