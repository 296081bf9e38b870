import { Module } from '@nestjs/common';
import { Exporter } from './export/exporter.js';
import { Importer } from './export/importer.js';
import { LogController } from './http/log.controller.js';
import { ProjectionsController } from './http/projections.controller.js';
import { SearchLogHandler } from './search-log.js';
import { Verifier } from './verify/verifier.js';

@Module({
  controllers: [LogController, ProjectionsController],
  providers: [SearchLogHandler, Verifier, Exporter, Importer],
})
export class AuditModule {}
