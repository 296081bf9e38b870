import { type DynamicModule, Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { ACCESS_SCHEMA, AccessModule } from '#access';
import { AuditModule } from '#audit';
import { ComputerModule } from '#computer';
import { type Database, DatabaseModule, type Schema } from '#database';
import { EVENT_STORE_SCHEMA, EventStoreModule } from '#event-store';
import { GAMES_SCHEMA, GamesModule } from '#games';
import { EventStreams } from '#http';
import { PLAYERS_SCHEMA, PlayersModule } from '#players';
import { PROOFS_SCHEMA, ProofsModule } from '#proofs';
import { RANKINGS_SCHEMA, RankingsModule } from '#rankings';
import { SeasonsModule } from '#seasons';
import { SpectatingModule } from '#spectating';
import { TOURNAMENTS_SCHEMA, TournamentsModule } from '#tournaments';
import { UPTIME_SCHEMA, UptimeModule } from '#uptime';
import { WEBHOOKS_SCHEMA, WebhooksModule } from '#webhooks';
import { HealthController } from './health.controller.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.js';
import { RequestQueue } from './request-queue.js';
import type { Settings } from './settings.js';

export const SCHEMAS: readonly Schema[] = [
  EVENT_STORE_SCHEMA,
  ACCESS_SCHEMA,
  PLAYERS_SCHEMA,
  GAMES_SCHEMA,
  RANKINGS_SCHEMA,
  TOURNAMENTS_SCHEMA,
  UPTIME_SCHEMA,
  WEBHOOKS_SCHEMA,
  PROOFS_SCHEMA,
];

@Module({ controllers: [HealthController, MetricsController], providers: [Metrics] })
export class AppModule {
  static forRoot(database: Database, settings: Settings): DynamicModule {
    return {
      module: AppModule,
      imports: [
        CqrsModule.forRoot(),
        DatabaseModule.forRoot(database),
        EventStoreModule,
        UptimeModule,
        AccessModule.forRoot(settings),
        ProofsModule.forRoot(settings),
        PlayersModule.forRoot(),
        GamesModule.forRoot(settings),
        SpectatingModule,
        SeasonsModule.forRoot(),
        RankingsModule.forRoot(),
        TournamentsModule.forRoot(),
        ComputerModule.forRoot(),
        AuditModule.forRoot(),
        WebhooksModule.forRoot(settings),
      ],
      providers: [
        { provide: RequestQueue, useValue: new RequestQueue(settings.maxQueue) },
        { provide: EventStreams, useValue: new EventStreams(settings.maxStreams) },
      ],
      global: true,
      exports: [EventStreams],
    };
  }
}
