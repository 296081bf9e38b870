import { Injectable, Logger } from '@nestjs/common';
import { Feed, Pacer, readInTurn, StoredEvents } from '#event-store';
import { type EventStream, frame, Unavailable } from '#http';

const PAGE = 200;
const GATHER_MS = 50;

/** Each reads the log for itself. */
const MAX_READERS = 100;

/** Sends the log to those who follow it. The feed only wakes them: each reads on from their own position, at their own pace. */
@Injectable()
export class LogStreams {
  private readonly readers = new Set<Pacer>();

  constructor(
    private readonly log: StoredEvents,
    feed: Feed,
  ) {
    feed.subscribe(() => {
      for (const reader of this.readers) reader.runWithin(GATHER_MS);
    });
  }

  requireRoom(): void {
    if (this.readers.size >= MAX_READERS)
      throw new Unavailable(
        `This node has ${MAX_READERS} streams of the log open, which is as many as it may.`,
      );
  }

  serve(stream: EventStream, position: number, types?: readonly string[]): void {
    const sendPage = async (): Promise<number> => {
      const { events, reached } = await readInTurn(() => this.log.next(position, types, PAGE));
      const frames = events.map((event) => frame(event.position, JSON.stringify(event)));
      position = reached;
      if (frames.length > 0) await stream.write(Buffer.concat(frames));
      return events.length < PAGE ? Infinity : 0;
    };
    const reader = new Pacer(() =>
      sendPage().catch((error: unknown) => {
        if (stream.isOpen)
          new Logger(LogStreams.name).warn(`A stream is ended, to be resumed: ${String(error)}`);
        stream.end();
        return Infinity;
      }),
    );

    this.readers.add(reader);
    stream.bookmark = () => position;
    stream.push([frame(position)]);
    stream.onClose(() => {
      this.readers.delete(reader);
      void reader.stop();
    });
    reader.runWithin(0);
  }
}
