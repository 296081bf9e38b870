import { FourfoldClient, isProblem } from '#client';
import { KEY_TOKEN } from '#contract';
import { EXIT, Failure } from './failure.js';
import { print, type Shell } from './shell.js';
import { startServerWith } from './start-server.js';

export interface Service {
  readonly url: string;
  readonly client: FourfoldClient;
  /** A temporary one was started for this command, and ends with it. */
  readonly kind: 'named' | 'local' | 'temporary';
}

/** Runs `work` on the server that is named, else on the one running on this machine, else on one started for it. */
export async function withService<Result>(
  { url: flag, beforeStarting }: { url?: string; beforeStarting?: () => Promise<void> | void },
  shell: Shell,
  work: (service: Service) => Promise<Result>,
): Promise<Result> {
  const named = flag?.trim() || shell.env.FOURFOLD_URL?.trim();
  if (named) {
    const url = readUrl(named);
    await new FourfoldClient({ url, retries: 1 }).readiness();
    return work(serviceAt(url, 'named'));
  }

  const local = localUrl(shell.env);
  const found = await probe(local);
  if (found === 'fourfold') return work(serviceAt(local, 'local'));

  await beforeStarting?.();
  print(shell.stderr, 'No server is running here, so starting the embedded one for now.');
  // On the usual port if that is free, so that a second terminal finds it too.
  const port = found === 'nothing' ? {} : { PORT: '0' };
  // A key is for the command to send. It must not become that server's root token.
  const root = KEY_TOKEN.test(shell.env.FOURFOLD_ADMIN_TOKEN?.trim() ?? '') && { FOURFOLD_ADMIN_TOKEN: '' };
  const server = await startServerWith({
    ...shell.env,
    ...port,
    ...root,
    DATABASE_URL: '',
    LOG_LEVEL: 'error',
  }).catch((error: unknown) => {
    throw error instanceof Failure
      ? new Failure(`${error.message} To use a server that is running, give --url.`)
      : error;
  });
  try {
    return await work(serviceAt(server.url, 'temporary'));
  } finally {
    await server.stop();
  }
}

function serviceAt(url: string, kind: Service['kind']): Service {
  return { url, client: new FourfoldClient({ url }), kind };
}

function readUrl(text: string): string {
  const spelled = text.includes('://') ? text : `http://${text}`;
  if (!/^https?:/i.test(spelled) || !URL.canParse(spelled)) {
    throw new Failure('--url and FOURFOLD_URL take an address like http://127.0.0.1:3000.', EXIT.wrongUsage);
  }
  const { origin, pathname } = new URL(spelled);
  return origin + pathname.replace(/(\/v1|\/docs)?\/*$/, '');
}

function localUrl({ HOST = '', PORT = '' }: NodeJS.ProcessEnv): string {
  const host = ['', '0.0.0.0', '::'].includes(HOST.trim()) ? '127.0.0.1' : HOST.trim();
  return `http://${host.includes(':') ? `[${host}]` : host}:${PORT.trim() || '3000'}`;
}

async function probe(url: string): Promise<'fourfold' | 'nothing' | 'something else'> {
  // Starting the server is what reports a bad HOST or PORT.
  if (!URL.canParse(url)) return 'nothing';
  try {
    const { projections } = await new FourfoldClient({ url, retries: 0 }).readiness();
    return Array.isArray(projections) ? 'fourfold' : 'something else';
  } catch (error) {
    if (isProblem(error, 'unavailable')) throw error;
    return String(error).includes('ECONNREFUSED') ? 'nothing' : 'something else';
  }
}
