import { setTimeout as sleep } from 'node:timers/promises';
import { CannotImport, type Imported, Importer } from '#audit';
import { type ShutOut, type ShutOutAgain, ShutOutRepeater } from '#backups';
import type { ProjectionStatus } from '#contract';
import { type Database, isDamage, isUnavailable } from '#database';
import { Projections } from '#event-store';
import { Endpoints, type KeptWebhook } from '#webhooks';
import { CannotStart } from './cannot-start.js';
import { createApp } from './create-app.js';
import { stopAwaitingImport } from './lost-database.js';
import { openDatabase } from './open-database.js';
import type { Settings } from './settings.js';

export interface ImportSource {
  readonly file: AsyncIterable<Buffer>;
  /** Players who have no row get a placeholder name. */
  readonly force?: boolean;
  readonly shutOuts?: readonly ShutOut[];
  readonly webhooks?: readonly KeptWebhook[];
}

export interface Filled extends Imported, ShutOutAgain {
  /** How many the log has, whose addresses and secrets did not come with it. */
  readonly webhooksLeft: number;
}

export interface ImportListener {
  onProgress(step: 'import' | 'projections', done: number, total: number): void;
  /** From here on the import stands, whatever becomes of this process. */
  onCommit(filled: Filled): void;
}

/**
 * Imports an export, and builds the read models, so that the service starts with them fresh. Nothing listens meanwhile.
 * Throws `CannotStart` or `CannotImport`. Resolves with whether the read models got to the end.
 */
export async function importStore(
  settings: Settings,
  { file, force, shutOuts = [], webhooks = [] }: ImportSource,
  listener: ImportListener,
): Promise<boolean> {
  const database = await openDatabase(settings, { isForImport: true });
  let imported: Imported | undefined;
  try {
    const app = await createApp(database, settings);
    const repeater = app.get(ShutOutRepeater);
    imported = await app
      .get(Importer)
      .import(file, (done, total) => listener.onProgress('import', done, total), {
        force,
        alongside: (transaction) => repeater.postpone(shutOuts, transaction),
      });
    stopAwaitingImport(settings);
    const again = await shutOutAgain(await repeater.pending(), database, settings);
    // Only now, so that nothing has been sent.
    const webhooksLeft = await app.get(Endpoints).restore(webhooks);
    listener.onCommit({ ...imported, ...again, webhooksLeft });
    return await project(app.get(Projections), imported.events, listener);
  } catch (error) {
    if (isDamage(error)) throw new CannotStart(database.describeDamage(error), { cause: error });
    if (!isUnavailable(error)) throw error;
    if (imported) return false;
    throw new CannotImport(`The database went away: ${(error as Error).message}.`);
  } finally {
    await database.close();
  }
}

/** Commands need a service that has started. Without any, the log stays exactly as it was exported. */
async function shutOutAgain(
  entries: ShutOut[],
  database: Database,
  settings: Settings,
): Promise<ShutOutAgain> {
  if (entries.length === 0) return { repeated: 0, withoutToken: [] };
  const app = await createApp(database, { ...settings, backupsKept: 0 });
  try {
    await app.init();
    return await app.get(ShutOutRepeater).repeat(entries);
  } finally {
    await app.close();
  }
}

async function project(projections: Projections, events: number, listener: ImportListener): Promise<boolean> {
  const isBusy = ({ position, state }: ProjectionStatus): boolean => position < events && state !== 'halted';

  await projections.onApplicationBootstrap();
  try {
    for (;;) {
      const statuses = await projections.statuses();
      listener.onProgress(
        'projections',
        Math.min(events, ...statuses.map(({ position }) => position)),
        events,
      );
      if (!statuses.some(isBusy)) return statuses.every(({ state }) => state !== 'halted');
      await sleep(100);
    }
  } finally {
    await projections.onApplicationShutdown();
  }
}
