import { Logger } from '@nestjs/common';
import { CannotOpenDatabase, Database } from '#database';
import { SCHEMAS } from './app.module.js';
import { CannotStart } from './cannot-start.js';
import { createLogger } from './logger.js';
import type { Settings } from './settings.js';

/** The first step of any start, and so the one that sets up the log. */
export async function openDatabase({
  databaseUrl: url,
  poolSize,
  dataDirectory,
  logLevel,
}: Settings): Promise<Database> {
  Logger.overrideLogger(createLogger(logLevel));
  try {
    return await Database.open(url ? { url, poolSize } : { directory: dataDirectory }, SCHEMAS);
  } catch (error) {
    throw error instanceof CannotOpenDatabase ? new CannotStart(error.message, { cause: error }) : error;
  }
}
