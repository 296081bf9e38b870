import { once } from 'node:events';
import type { StoredEvent } from '#client';
import { print, printable, type Shell } from '../shell.js';
import { type AdminOptions, withAdmin } from './with-admin.js';

export interface TailOptions extends AdminOptions {
  readonly after?: number;
  readonly type?: string;
}

export function tail(options: TailOptions, shell: Shell): Promise<void> {
  return withAdmin(options, shell, async ({ admin, signal }) => {
    let after = options.after ?? (await admin.head()).position;
    const onConnection = (isConnected: boolean): void =>
      print(
        shell.stderr,
        isConnected ? 'Following the log. Ctrl-C stops.' : 'The connection is lost. Trying again.',
      );

    try {
      for await (const { cursor, ...event } of admin.watchLog({ after, type: options.type, onConnection })) {
        const hasRoom = shell.stdout.write(
          `${printable(options.json ? JSON.stringify(event) : lineOf(event))}\n`,
        );
        after = event.position;
        if (!hasRoom) await once(shell.stdout, 'drain', { signal });
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    print(shell.stderr, `Stopped. To go on from here, give --after ${after}.`);
  });
}

function lineOf({ position, at, type, stream, version, actor, data }: StoredEvent): string {
  return [position, at, type, `${stream} ${version}`, `by ${String(actor)}`, JSON.stringify(data)].join('  ');
}
