import { CqrsModule } from '@nestjs/cqrs';
import { Test } from '@nestjs/testing';
import { randomUUID } from 'node:crypto';
import { Database, DatabaseModule } from '#database';
import {
  EVENT_STORE_SCHEMA,
  Aggregates,
  EventStore,
  EventStoreModule,
  Feed,
  LogReader,
  LogWriter,
  Projections,
  Texts,
} from '#event-store';
import { atEnd } from './cleanup.js';
import { createDatabase } from './databases.js';

/** The event store as one node has it. Nothing follows the log until `start`. */
export async function openStore(location) {
  const database = await Database.open(location ?? (await createDatabase()), [EVENT_STORE_SCHEMA], {
    isPartial: true,
  });
  const node = await Test.createTestingModule({
    imports: [CqrsModule.forRoot(), DatabaseModule.forRoot(database), EventStoreModule],
  }).compile();
  node.useLogger(false);
  return {
    close: atEnd(() => node.close().then(() => database.close())),
    /** Starts the feed, and whatever has been registered. */
    start: () => node.init(),
    node,
    database,
    log: node.get(EventStore).log,
    reader: node.get(LogReader),
    writer: node.get(LogWriter),
    feed: node.get(Feed),
    texts: node.get(Texts),
    aggregates: node.get(Aggregates),
    projections: node.get(Projections),
  };
}

export const newStream = (category = 'counter') => `${category}-${randomUUID()}`;

export const added = (amount) => ({ type: 'Added', data: { amount } });

export function appendTo(stream, expectedVersion, events = [added(1)], rest = {}) {
  return {
    streams: [{ stream, expectedVersion, events }],
    at: new Date(),
    actor: null,
    requestId: null,
    ...rest,
  };
}

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
