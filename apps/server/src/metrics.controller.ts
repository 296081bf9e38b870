import { Controller, Get, Header } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { Access } from '#http';
import { AlwaysAnswered } from './health.controller.js';
import { Metrics } from './metrics.js';
import { paced } from './paced.js';

@ApiExcludeController()
@Controller('metrics')
export class MetricsController {
  /** As bytes, so that those who ask together also share the memory. */
  private readonly scrape = paced(async () => Buffer.from(await this.metrics.text()));

  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Access('public')
  @AlwaysAnswered
  @Header('Content-Type', Registry.PROMETHEUS_CONTENT_TYPE)
  getMetrics(): Promise<Buffer> {
    return this.scrape();
  }
}
