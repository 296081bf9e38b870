import { createReadStream, existsSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { headText } from '#contract';
import { Failure, fileFailure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { notesOn, STEP_LABELS } from './import-report.js';
import { ProgressBar } from './progress-bar.js';

export interface ImportOptions {
  readonly json?: boolean;
  readonly force?: boolean;
}

/** Not through a server: it opens the store that `fourfold serve` would. */
export async function importFrom(file: string, { json, force }: ImportOptions, shell: Shell): Promise<void> {
  const input = file === '-' ? shell.stdin : open(file);
  const server = await import('#server');
  const bar = new ProgressBar(shell.stderr);

  try {
    const settings = server.readSettings({ LOG_LEVEL: 'warn', ...shell.env, FOURFOLD_ADMIN_TOKEN: '' });
    const shutOuts = await server.readShutOuts(
      settings.dataDirectory,
      settings.backupDirectory,
      ...(file === '-' ? [] : [dirname(file)]),
    );
    const hasSigningKey =
      settings.signer !== undefined ||
      (!settings.databaseUrl && existsSync(server.signingKeyFile(settings.dataDirectory)));

    const isProjected = await server.importStore(
      settings,
      { file: input, force, shutOuts },
      {
        onProgress: (step, done, total) => bar.show(STEP_LABELS[step], done, total),
        onCommit: (filled) => {
          bar.clear();
          const { events, players, head } = filled;
          const sentence = `Imported ${counted(events, 'event')} and ${counted(players, 'player')} into ${server.whereTheDataIs(settings)}.`;
          const outcome = { ...filled, hasSigningKey, hasShutOutList: shutOuts !== undefined };
          if (json) printJson(shell.stdout, outcome);
          else print(shell.stdout, `${sentence} Head:\n${headText(head)}`);
          for (const note of notesOn(outcome)) print(shell.stderr, note);
        },
      },
    );
    if (!isProjected)
      throw new Failure(
        'The read models could not be finished. Start the service, and run `fourfold verify`.',
      );
  } catch (error) {
    if (error instanceof server.CannotImport) throw new Failure(`${error.message} Nothing was imported.`);
    throw error instanceof server.CannotStart
      ? new Failure(error.message)
      : fileFailure(`read ${file}`, error);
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
