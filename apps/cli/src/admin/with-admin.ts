import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type AdminClient, type FourfoldClient, isProblem } from '#client';
import { KEY_TOKEN } from '#contract';
import { adminTokenFor } from '../credentials.js';
import { EXIT, Failure } from '../failure.js';
import { type Service, withService } from '../service.js';
import { print, type Shell } from '../shell.js';
import { dataDirectory } from '../this-machine.js';
import { ProgressBar } from './progress-bar.js';

export interface AdminOptions {
  readonly url?: string;
  readonly json?: boolean;
}

export interface AdminSession {
  readonly admin: AdminClient;
  /** With the same token, which a closed club asks for. */
  readonly reader: FourfoldClient;
  /** For a call whose reply must not be lost to Ctrl-C. */
  readonly uninterrupted: AdminClient;
  readonly signal: AbortSignal;
  readonly service: Service;
  readonly bar: ProgressBar;
}

/** Ctrl-C ends the calls, and so lets `work` tidy up. */
export function withAdmin(
  { url }: AdminOptions,
  shell: Shell,
  work: (session: AdminSession) => Promise<void>,
): Promise<void> {
  return withExistingStore(url, shell, async (service) => {
    const token = adminTokenFor(service, shell.env);
    if (!token) throw new Failure(`Set FOURFOLD_ADMIN_TOKEN to the admin token of ${service.url}.`);

    if (service.kind === 'local') print(shell.stderr, `Using the server at ${service.url}.`);

    const stop = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM'] as const)
      shell.on(signal, () => stop.abort(new Failure('Stopped.', EXIT.interrupted)));

    const bar = new ProgressBar(shell.stderr);
    const reader = service.client.withOptions({ signal: stop.signal, timeoutMs: 60_000, token });
    try {
      await work({
        admin: reader.asAdmin(token),
        reader,
        uninterrupted: service.client.withOptions({ timeoutMs: 60_000 }).asAdmin(token),
        signal: stop.signal,
        service,
        bar,
      });
    } catch (error) {
      // What the server says of a key names the cause: its role, or its revocation.
      if (KEY_TOKEN.test(token) || !isProblem(error, 'unauthenticated', 'forbidden')) throw error;
      throw new Failure(
        `${service.url} does not take that admin token. Set FOURFOLD_ADMIN_TOKEN, here and for the server.`,
      );
    } finally {
      bar.clear();
    }
  });
}

/** Backing up or vouching for a store that nobody meant, or one made just now, is worse than failing. */
export function withExistingStore(
  url: string | undefined,
  shell: Shell,
  work: (service: Service) => Promise<void>,
): Promise<void> {
  return withService({ url, beforeStarting: () => requireEmbeddedStore(shell.env) }, shell, work);
}

async function requireEmbeddedStore(env: NodeJS.ProcessEnv): Promise<void> {
  const advice = 'Start it with `fourfold serve`, or name it with --url.';
  if (env.DATABASE_URL?.trim()) throw new Failure(`No server is running here for DATABASE_URL. ${advice}`);
  if (existsSync(join(dataDirectory(env), 'postgres'))) return;

  const { lossOfDatabase, readSettings } = await import('#server');
  const { FOURFOLD_BACKUP_DIR } = env;
  const loss = lossOfDatabase(readSettings({ FOURFOLD_DATA_DIR: dataDirectory(env), FOURFOLD_BACKUP_DIR }));
  throw new Failure(loss ?? `No server is running here, and ${dataDirectory(env)} has no store. ${advice}`);
}
