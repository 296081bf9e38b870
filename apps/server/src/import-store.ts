import { setTimeout as sleep } from 'node:timers/promises';
import { CannotImport, type Imported, Importer } from '#audit';
import type { ProjectionStatus } from '#contract';
import { isUnavailable } from '#database';
import { Projections } from '#event-store';
import { createApp } from './create-app.js';
import { openDatabase } from './open-database.js';
import type { Settings } from './settings.js';

type OnProgress = (step: 'import' | 'projections', done: number, total: number) => void;

/**
 * Imports an export, and builds the read models, so that the service starts with them fresh. The application is never
 * started: nothing listens, and nothing appends. Throws `CannotStart` or `CannotImport`.
 */
export async function importStore(
  settings: Settings,
  file: AsyncIterable<Buffer>,
  onProgress: OnProgress,
): Promise<Imported & { halted: string[] }> {
  const database = await openDatabase(settings);
  try {
    const app = await createApp(database, settings);
    const imported = await app.get(Importer).import(file, (done, total) => onProgress('import', done, total));
    return { ...imported, halted: await project(app.get(Projections), imported.events, onProgress) };
  } catch (error) {
    throw isUnavailable(error)
      ? new CannotImport(`The database went away: ${(error as Error).message}.`)
      : error;
  } finally {
    await database.close();
  }
}

/** Resolves with the names of the projections that could not get to the end. */
async function project(projections: Projections, events: number, onProgress: OnProgress): Promise<string[]> {
  const isBusy = ({ position, state }: ProjectionStatus): boolean => position < events && state !== 'halted';

  await projections.onApplicationBootstrap();
  try {
    for (;;) {
      const statuses = await projections.statuses();
      onProgress('projections', Math.min(events, ...statuses.map(({ position }) => position)), events);
      if (!statuses.some(isBusy))
        return statuses.filter(({ state }) => state === 'halted').map(({ name }) => name);
      await sleep(100);
    }
  } finally {
    await projections.onApplicationShutdown();
  }
}
