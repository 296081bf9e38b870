import { setTimeout as sleep } from 'node:timers/promises';
import { CannotImport, type Imported, Importer } from '#audit';
import type { ProjectionStatus } from '#contract';
import { isUnavailable } from '#database';
import { Projections } from '#event-store';
import { createApp } from './create-app.js';
import { stopAwaitingImport } from './lost-database.js';
import { openDatabase } from './open-database.js';
import type { Settings } from './settings.js';

export interface ImportListener {
  onProgress(step: 'import' | 'projections', done: number, total: number): void;
  /** From here on the import stands, whatever becomes of this process. */
  onCommit(imported: Imported): void;
}

/**
 * Imports an export, and builds the read models, so that the service starts with them fresh. The application is never
 * started: nothing listens, and nothing appends. Throws `CannotStart` or `CannotImport`. Resolves with whether the read
 * models got to the end.
 */
export async function importStore(
  settings: Settings,
  file: AsyncIterable<Buffer>,
  listener: ImportListener,
): Promise<boolean> {
  const database = await openDatabase(settings, { isForImport: true });
  let imported: Imported | undefined;
  try {
    const app = await createApp(database, settings);
    imported = await app
      .get(Importer)
      .import(file, (done, total) => listener.onProgress('import', done, total));
    stopAwaitingImport(settings);
    listener.onCommit(imported);
    return await project(app.get(Projections), imported.events, listener);
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    if (imported) return false;
    throw new CannotImport(`The database went away: ${(error as Error).message}.`);
  } finally {
    await database.close();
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
