import type { NestApplicationOptions } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Principals } from '#access';
import { type Database, isDamage, isUnavailable } from '#database';
import { createAdapter, InputPipe, ProblemFilter, ReadQueue } from '#http';
import { AppModule } from './app.module.js';
import { allowOrigins } from './cors.js';
import { drainOnClose } from './draining.js';
import { logRequest } from './logger.js';
import { Metrics } from './metrics.js';
import { notePresence } from './note-presence.js';
import { onAnswer } from './on-answer.js';
import { serveOpenApi } from './openapi.js';
import { answerInOrder } from './pipelining.js';
import { queueReads } from './queue-reads.js';
import { limitRate } from './rate-limit.js';
import { queueRequests, RequestQueues } from './request-queue.js';
import type { Settings } from './settings.js';
import { serveWebApp } from './web-app.js';

export async function createApp(database: Database, settings: Settings): Promise<NestFastifyApplication> {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest types its options as a class
  const options: NestApplicationOptions = {
    bodyParser: false,
    abortOnError: false,
  };
  const problems = new ProblemFilter(isUnavailable, {
    isDamage,
    note: database.damage.note,
    remedy: database.remedy,
  });
  const app = await NestFactory.create<NestFastifyApplication>(
    await AppModule.forRoot(database, settings),
    createAdapter(problems, settings),
    options,
  );

  app.useGlobalFilters(problems).useGlobalPipes(new InputPipe());
  const [fastify, metrics] = [app.getHttpAdapter().getInstance(), app.get(Metrics)];
  const logsRequests = ['trace', 'debug'].includes(settings.logLevel);
  drainOnClose(fastify);
  answerInOrder(fastify);
  queueRequests(fastify, app.get(RequestQueues));
  queueReads(fastify, app.get(ReadQueue), app.get(Principals));
  notePresence(app);
  onAnswer(fastify, (reply, milliseconds) => {
    metrics.record(reply, milliseconds);
    if (logsRequests) logRequest(reply, milliseconds);
  });
  if (settings.corsOrigins.length > 0) allowOrigins(app, settings.corsOrigins);
  if (settings.rateLimit) await limitRate(app);
  serveOpenApi(app);
  await serveWebApp(app);
  return app;
}
