import { Injectable } from '@nestjs/common';
import { Aggregates } from './aggregates/aggregates.js';
import { LogReader } from './log/log-reader.js';
import { LogWriter } from './log/log-writer.js';

/** What a repository is built on. */
@Injectable()
export class EventStore {
  constructor(
    readonly aggregates: Aggregates,
    readonly reader: LogReader,
    readonly writer: LogWriter,
  ) {}
}
