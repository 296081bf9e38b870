import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { EventTypes } from './event-types.js';
import { Exporter } from './export/exporter.js';
import { Importer } from './export/importer.js';
import { LogStreams } from './log-streams.js';
import { LostEvents } from './lost-events.js';
import { Verifier } from './verify/verifier.js';

@Module({
  providers: [EventTypes, Exporter, Importer, LogStreams, LostEvents, Verifier],
  exports: [Exporter],
})
export class AuditModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: AuditModule, global: true, ...(await useCasesBeside(import.meta.url)) };
  }
}
