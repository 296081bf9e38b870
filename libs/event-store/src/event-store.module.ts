import { Global, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { Aggregates } from './aggregates.js';
import { Poller } from './subscriptions/due-work/poller.js';
import { EventStore } from './event-store.js';
import { AppendHealth } from './postgres/append-health.js';
import { Feed } from './postgres/feed.js';
import { LogLoader } from './postgres/log-loader.js';
import { LogReader } from './postgres/log-reader.js';
import { LogWriter } from './postgres/log-writer.js';
import { StoredEvents } from './postgres/stored-events.js';
import { Texts } from './postgres/texts.js';
import { CreateEventLog1798156800000 } from './postgres/migrations/1798156800000-create-event-log.js';
import { CreateCheckpoints1798156801000 } from './postgres/migrations/1798156801000-create-checkpoints.js';
import { CreateReactors1798156808000 } from './postgres/migrations/1798156808000-create-reactors.js';
import { AddRequireEvents1798156809000 } from './postgres/migrations/1798156809000-add-require-events.js';
import { CreateTexts1798156814000 } from './postgres/migrations/1798156814000-create-texts.js';
import { AddRequireRows1798156816000 } from './postgres/migrations/1798156816000-add-require-rows.js';
import { IndexAdminsEvents1798156817000 } from './postgres/migrations/1798156817000-index-admins-events.js';
import { IndexEventsByBlock1798156823000 } from './postgres/migrations/1798156823000-index-events-by-block.js';
import { AddAppendBatch1798156824000 } from './postgres/migrations/1798156824000-add-append-batch.js';
import { ShortenAppendBatch1798156825000 } from './postgres/migrations/1798156825000-shorten-append-batch.js';
import { HashCheckpoints1798156826000 } from './postgres/migrations/1798156826000-hash-checkpoints.js';
import { CreateAppend1798156827000 } from './postgres/migrations/1798156827000-create-append.js';
import { LockTitles1798156866000 } from './postgres/migrations/1798156866000-lock-titles.js';
import { Projections } from './subscriptions/projections/projections.js';
import { Reactors } from './subscriptions/reactors/reactors.js';

export const EVENT_STORE_SCHEMA: Schema = {
  vitalTables: ['checkpoints'],
  migrations: [
    CreateEventLog1798156800000,
    CreateCheckpoints1798156801000,
    CreateReactors1798156808000,
    AddRequireEvents1798156809000,
    CreateTexts1798156814000,
    AddRequireRows1798156816000,
    IndexAdminsEvents1798156817000,
    IndexEventsByBlock1798156823000,
    AddAppendBatch1798156824000,
    ShortenAppendBatch1798156825000,
    HashCheckpoints1798156826000,
    CreateAppend1798156827000,
    LockTitles1798156866000,
  ],
};

const providers = [
  Aggregates,
  AppendHealth,
  EventStore,
  Feed,
  LogLoader,
  LogReader,
  LogWriter,
  Poller,
  Projections,
  Reactors,
  StoredEvents,
  Texts,
];

@Global()
@Module({ providers, exports: providers })
export class EventStoreModule {}
