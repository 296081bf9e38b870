import { Injectable } from '@nestjs/common';
import { Aggregates } from './aggregates.js';
import { Feed } from './postgres/feed.js';
import { LogReader } from './postgres/log-reader.js';
import { LogWriter } from './postgres/log-writer.js';
import { Texts } from './postgres/texts.js';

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
