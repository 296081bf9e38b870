import { Injectable } from '@nestjs/common';
import { Aggregates } from './aggregates/aggregates.js';
import { Feed } from './log/feed.js';
import { LogReader } from './log/log-reader.js';
import { LogWriter } from './log/log-writer.js';
import { Texts } from './log/texts.js';

/** What repositories, projections and reactors are built on. */
@Injectable()
export class EventStore {
  constructor(
    readonly aggregates: Aggregates,
    readonly reader: LogReader,
    readonly writer: LogWriter,
    readonly feed: Feed,
    readonly texts: Texts,
  ) {}
}
