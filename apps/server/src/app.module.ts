import { type DynamicModule, Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { ACCESS_SCHEMA, AccessModule } from '#access';
import { AuditModule } from '#audit';
import { BACKUPS_SCHEMA, BackupsModule } from '#backups';
import { ComputerModule } from '#computer';
import { type Database, DatabaseModule, type Schema } from '#database';
import { EVENT_STORE_SCHEMA, EventStoreModule } from '#event-store';
import { GAMES_SCHEMA, GamesModule } from '#games';
import { GROUPS_SCHEMA, GroupsModule } from '#groups';
import { EventStreams, ReadQueue } from '#http';
import { PERSONAL_DATA_SCHEMA, PersonalDataModule } from '#personal-data';
import { PLAYERS_SCHEMA, PlayersModule } from '#players';
import { PROOFS_SCHEMA, ProofsModule } from '#proofs';
import { RANKINGS_SCHEMA, RankingsModule } from '#rankings';
import { SEASONS_SCHEMA, SeasonsModule } from '#seasons';
import { SpectatingModule } from '#spectating';
import { TOURNAMENTS_SCHEMA, TournamentsModule } from '#tournaments';
import { UPTIME_SCHEMA, UptimeModule } from '#uptime';
import { WEBHOOKS_SCHEMA, WebhooksModule } from '#webhooks';
import { HealthController } from './health.controller.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.js';
import { RequestQueues } from './request-queue.js';
import type { Settings } from './settings.js';

export const SCHEMAS: readonly Schema[] = [
  EVENT_STORE_SCHEMA,
  ACCESS_SCHEMA,
  PLAYERS_SCHEMA,
  GROUPS_SCHEMA,
  SEASONS_SCHEMA,
  GAMES_SCHEMA,
  RANKINGS_SCHEMA,
  TOURNAMENTS_SCHEMA,
  PERSONAL_DATA_SCHEMA,
  UPTIME_SCHEMA,
  WEBHOOKS_SCHEMA,
  PROOFS_SCHEMA,
  BACKUPS_SCHEMA,
];

@Module({ controllers: [HealthController, MetricsController], providers: [Metrics] })
export class AppModule {
  static async forRoot(database: Database, settings: Settings): Promise<DynamicModule> {
    return {
      module: AppModule,
      // Given promises, Nest takes them in the order in which their files happen to load, and lists the routes so.
      imports: [
        CqrsModule.forRoot(),
        DatabaseModule.forRoot(database),
        EventStoreModule,
        UptimeModule,
        await AccessModule.forRoot(settings),
        await ProofsModule.forRoot(settings),
        await PlayersModule.forRoot(),
        await GroupsModule.forRoot(),
        await GamesModule.forRoot(settings),
        SpectatingModule,
        await SeasonsModule.forRoot(),
        await RankingsModule.forRoot(),
        await TournamentsModule.forRoot(),
        await ComputerModule.forRoot(),
        await PersonalDataModule.forRoot(),
        await AuditModule.forRoot(),
        await WebhooksModule.forRoot(settings),
        await BackupsModule.forRoot(settings),
      ],
      providers: [
        { provide: RequestQueues, useValue: new RequestQueues(settings) },
        { provide: ReadQueue, useValue: new ReadQueue(settings.maxQueue) },
        { provide: EventStreams, useValue: new EventStreams(settings) },
      ],
      global: true,
      exports: [EventStreams, ReadQueue],
    };
  }
}
