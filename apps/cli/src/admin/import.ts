import { createReadStream, openSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { headText } from '#contract';
import { Failure, fileFailure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { ProgressBar } from './progress-bar.js';

const LABELS = { import: 'Importing', projections: 'Building the read models' };

/** Not through a server: it opens the store that `fourfold serve` would. */
export async function importFrom(file: string, { json }: { json?: boolean }, shell: Shell): Promise<void> {
  const input = file === '-' ? shell.stdin : open(file);
  const { CannotImport, CannotStart, importStore, readSettings, whereTheDataIs } = await import('#server');
  const bar = new ProgressBar(shell.stderr);

  try {
    const settings = readSettings({ LOG_LEVEL: 'warn', ...shell.env, FOURFOLD_ADMIN_TOKEN: '' });
    const isProjected = await importStore(settings, input, {
      onProgress: (step, done, total) => bar.show(LABELS[step], done, total),
      onCommit: (imported) => {
        bar.clear();
        const { events, players, head } = imported;
        const sentence = `Imported ${counted(events, 'event')} and ${counted(players, 'player')} into ${whereTheDataIs(settings)}.`;
        if (json) printJson(shell.stdout, imported);
        else print(shell.stdout, `${sentence} Head:\n${headText(head)}`);
      },
    });
    if (!isProjected)
      throw new Failure(
        'The read models could not be finished. Start the service, and run `fourfold verify`.',
      );
  } catch (error) {
    if (error instanceof CannotImport) throw new Failure(`${error.message} Nothing was imported.`);
    throw error instanceof CannotStart ? new Failure(error.message) : fileFailure(`read ${file}`, error);
  } finally {
    bar.clear();
    input.destroy();
  }
}

/** At once, so that a wrong name leaves no new store behind. */
function open(file: string): Readable {
  try {
    if (statSync(file).isDirectory()) throw new Failure(`${file} is a folder. Name a file.`);
    return createReadStream(file, { fd: openSync(file, 'r') });
  } catch (error) {
    throw fileFailure(`read ${file}`, error);
  }
}
