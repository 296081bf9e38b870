import { Injectable } from '@nestjs/common';
import { Aggregates } from './aggregates.js';
import type { EventLog } from './core/event-log.js';
import { Feed } from './postgres/feed.js';
import { LogReader } from './postgres/log-reader.js';
import { LogWriter } from './postgres/log-writer.js';

/** What repositories and subscriptions are built on. */
@Injectable()
export class EventStore {
  readonly log: EventLog;

  constructor(
    readonly aggregates: Aggregates,
    readonly reader: LogReader,
    readonly feed: Feed,
    writer: LogWriter,
  ) {
    this.log = {
      append: writer.append.bind(writer),
      readStream: reader.readStream.bind(reader),
      readLast: reader.readLast.bind(reader),
      findKey: reader.findKey.bind(reader),
      isLast: feed.isLast.bind(feed),
      now: () => writer.now(),
    };
  }
}
