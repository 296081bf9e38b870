import { Logger } from '@nestjs/common';
import { Backups } from '#backups';
import { CannotOpenDatabase, Database, isDamage } from '#database';
import { SCHEMAS } from './app.module.js';
import { CannotStart } from './cannot-start.js';
import { createApp } from './create-app.js';
import { withKeptSecrets } from './kept-secrets.js';
import { createLogger } from './logger.js';
import { awaitImport, lossOfDatabase, requireAwaitedImport } from './lost-database.js';
import type { Settings } from './settings.js';

/** The first step of any start, and so the one that sets up the log. */
export async function openDatabase(settings: Settings, { isForImport = false } = {}): Promise<Database> {
  const { databaseUrl: url, poolSize, dataDirectory, logLevel } = settings;
  Logger.overrideLogger(createLogger(logLevel));

  const loss = lossOfDatabase(settings);
  if (loss && !isForImport) throw new CannotStart(loss);
  if (loss) awaitImport(settings);

  const beforeMigrating =
    settings.backupsKept > 0 ? (outdated: Database) => backUp(outdated, settings) : undefined;
  let database: Database | undefined;
  try {
    database = await Database.open(url ? { url, poolSize } : { directory: dataDirectory }, SCHEMAS, {
      beforeMigrating,
    });
    if (!isForImport) await requireAwaitedImport(database, settings);
    return database;
  } catch (error) {
    await database?.close();
    if (database && isDamage(error)) throw new CannotStart(database.describeDamage(error), { cause: error });
    throw error instanceof CannotOpenDatabase ? new CannotStart(error.message, { cause: error }) : error;
  }
}

/** The application is never started, so it asks nothing else of the earlier release's tables. */
async function backUp(outdated: Database, settings: Settings): Promise<void> {
  await (await createApp(outdated, withKeptSecrets(settings))).get(Backups).makeBeforeMigrating();
}

/** Once, however many requests meet it. So work in the background logs none of its own. */
export function logDamage(database: Database): void {
  void database.damage.first.then((error) => new Logger('Database').error(database.describeDamage(error)));
}
