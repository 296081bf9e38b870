import { setTimeout as sleep } from 'node:timers/promises';
import { TREE } from '#contract';
import { Failure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { type AdminOptions, withAdmin } from './with-admin.js';

const POLL_MS = 100;

/** The server does the work, and goes on with it if this command is stopped. */
export function rebuild(projection: string, options: AdminOptions, shell: Shell): Promise<void> {
  const name = projection.trim().toLowerCase();

  return withAdmin(options, shell, async ({ admin, bar }) => {
    await admin.rebuild(name);
    if (name === TREE) {
      if (options.json) printJson(shell.stdout, { name });
      else print(shell.stdout, 'Dropped the tree. The next checkpoint or proof makes it again from the log.');
      return;
    }
    for (;;) {
      const status = (await admin.projections()).items.find((item) => item.name === name);
      if (!status) throw new Failure(`The server has no ${name} projection any more.`);

      const { state, position, lag, rebuildPosition, reason = "The server's log says why." } = status;
      if (state === 'halted')
        throw new Failure(
          `Event ${(rebuildPosition ?? position) + 1} halts the ${name} projection. ${reason}`,
        );
      if (rebuildPosition === null) {
        bar.clear();
        if (options.json) printJson(shell.stdout, status);
        else print(shell.stdout, `Rebuilt ${name} from ${counted(position, 'event')}.`);
        return;
      }
      bar.show(`Rebuilding ${name}`, rebuildPosition, position + lag);
      await sleep(POLL_MS);
    }
  });
}
