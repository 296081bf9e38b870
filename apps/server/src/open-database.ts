import { CannotOpenDatabase, Database } from '#database';
import { SCHEMAS } from './app.module.js';
import { CannotStart } from './cannot-start.js';
import type { Settings } from './settings.js';

export async function openDatabase({
  databaseUrl: url,
  poolSize,
  dataDirectory,
}: Settings): Promise<Database> {
  try {
    return await Database.open(url ? { url, poolSize } : { directory: dataDirectory }, SCHEMAS);
  } catch (error) {
    throw error instanceof CannotOpenDatabase ? new CannotStart(error.message, { cause: error }) : error;
  }
}
