import { once } from 'node:events';
import type { AdminClient, Head, StoredEvent } from '#client';
import { Failure } from '../failure.js';
import { print, type Shell } from '../shell.js';
import { type AdminOptions, withAdmin } from './with-admin.js';

export interface TailOptions extends AdminOptions {
  readonly after?: number;
  readonly type?: string;
}

export function tail(options: TailOptions, shell: Shell): Promise<void> {
  return withAdmin(options, shell, async ({ admin, signal }) => {
    const after = options.after ?? (await admin.head()).position;
    let printed: Head | undefined;
    let printedBeforeCut: Head | undefined;
    const onConnection = (isConnected: boolean): void => {
      printedBeforeCut = printed;
      print(
        shell.stderr,
        isConnected ? 'Following the log. Ctrl-C stops.' : 'The connection is lost. Trying again.',
      );
    };

    try {
      for await (const { cursor, ...event } of admin.watchLog({ after, type: options.type, onConnection })) {
        if (printedBeforeCut) await requireKept(printedBeforeCut, admin);
        print(shell.stdout, options.json ? JSON.stringify(event) : lineOf(event));
        [printed, printedBeforeCut] = [event, undefined];
        if (shell.stdout.writableNeedDrain) await once(shell.stdout, 'drain', { signal });
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    print(shell.stderr, `Stopped. To go on from here, give --after ${printed?.position ?? after}.`);
  });
}

/** A failover can give the positions of lost events to others, which would then be passed over. */
async function requireKept({ position, hash }: Head, admin: AdminClient): Promise<void> {
  const { items } = await admin.events({ after: position - 1, limit: 1 });
  if (items[0]?.hash !== hash)
    throw new Failure(
      `The log has lost event ${position}, which was printed, and perhaps earlier ones. Begin again from an earlier position.`,
    );
}

function lineOf({ position, at, type, stream, version, actor, data }: StoredEvent): string {
  return [position, at, type, `${stream} ${version}`, `by ${String(actor)}`, JSON.stringify(data)].join('  ');
}
