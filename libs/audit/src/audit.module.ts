import { type DynamicModule, Module } from '@nestjs/common';
import { useCasesBeside } from '#http';
import { Exporter } from './export/exporter.js';
import { Importer } from './export/importer.js';
import { Verifier } from './verify/verifier.js';

@Module({ providers: [Verifier, Exporter, Importer] })
export class AuditModule {
  static async forRoot(): Promise<DynamicModule> {
    return { module: AuditModule, ...(await useCasesBeside(import.meta.url)) };
  }
}
