import { headText } from '#contract';
import type { Restored } from '#server';
import { Failure, fileFailure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { notesOn, STEP_LABELS } from './import-report.js';
import { ProgressBar } from './progress-bar.js';

export async function restore(
  file: string | undefined,
  { json }: { json?: boolean },
  shell: Shell,
): Promise<void> {
  const { CannotImport, CannotStart, readSettings, restoreStore } = await import('#server');
  const bar = new ProgressBar(shell.stderr);
  try {
    const settings = readSettings({ LOG_LEVEL: 'error', ...shell.env, FOURFOLD_ADMIN_TOKEN: '' });
    const restored = await restoreStore(settings, file, (step, done, total) =>
      bar.show(STEP_LABELS[step], done, total),
    );
    bar.clear();
    if (json) printJson(shell.stdout, restored);
    else print(shell.stdout, reportOn(restored, settings.dataDirectory));
  } catch (error) {
    bar.clear();
    if (error instanceof CannotImport)
      throw new Failure(
        `${file ?? 'The newest backup'} cannot be used. ${error.message} Nothing was restored. Name another backup: fourfold restore FILE`,
      );
    throw error instanceof CannotStart
      ? new Failure(error.message)
      : fileFailure(`restore ${file ?? 'the newest backup'}`, error);
  }
}

function reportOn(restored: Restored, directory: string): string {
  const { file, madeAt, events, players, head, later, setAside } = restored;
  const after = !later
    ? 'What came after it is not known.'
    : later.events === 0
      ? 'Nothing came after it.'
      : `${counted(later.events, 'event')} came after it, up to ${localTime(later.until)}. Those games and registrations are not restored.`;
  return [
    `Restored ${counted(events, 'event')} and ${counted(players, 'player')} into ${directory}`,
    `from ${file}${madeAt ? `, made ${localTime(madeAt)}` : ''}.`,
    after,
    ...(restored.hasOtherKey
      ? [
          'Its signing key is not the one that was here, which is set aside. Check that this is the right club.',
        ]
      : []),
    ...notesOn(restored),
    ...(setAside
      ? [
          `The store that was there is in ${setAside}. It has names, erased ones too, so delete it once you are sure.`,
        ]
      : []),
    ...(restored.isProjected
      ? []
      : ['The read models could not be finished, so run `fourfold verify` next.']),
    `Start the server again. The backup's head:\n${headText(head)}`,
  ].join('\n');
}

function localTime(time: string): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'long' });
}
