import type { Problem } from '#contract';
import { ConnectionError, ProblemError } from './errors.js';

export interface ClientOptions {
  /** Where the service is, such as `http://127.0.0.1:3000`. */
  readonly url: string;
  readonly token?: string;
  /** How many more attempts follow one that failed in a way that may pass. Default: 6, over about 5 seconds. */
  readonly retries?: number;
  /** How long one attempt may take. Default: 10,000. */
  readonly timeoutMs?: number;
  /** Ends every call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly fetch?: typeof fetch;
  /** Hears of a reply that lacks this many of the latest events, since its read model is behind or halted. */
  readonly onStale?: (eventsBehind: number) => void;
}

export interface Call {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly query?: object;
  readonly body?: object;
  readonly idempotencyKey?: string;
  /** A repeat gets the same result with no key. */
  readonly isRepeatable?: boolean;
  /** What a success carries. Default: JSON. The time limit ends when a stream begins. */
  readonly reply?: 'nothing' | 'text' | 'file' | 'json-file' | 'lines' | 'events';
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const STREAMED = {
  lines: 'application/x-ndjson',
  events: 'text/event-stream',
  nothing: null,
  text: null,
  file: null,
  'json-file': null,
};

interface Failure {
  readonly error: ProblemError | ConnectionError;
  /** Absent if nothing answered. */
  readonly response?: Response;
}

export async function send<Reply>(options: ClientOptions, call: Call): Promise<Reply> {
  for (let retry = 0; ; retry++) {
    options.signal?.throwIfAborted();
    const attempt = await attemptOnce(options, call);
    if ('reply' in attempt) return attempt.reply as Reply;
    options.signal?.throwIfAborted();
    if (retry >= (options.retries ?? 6) || !mayRetry(call, attempt)) throw attempt.error;

    const asked = 1000 * (Number(attempt.response?.headers.get('retry-after')) || 0);
    await pause(Math.max(backoff(retry), asked), options.signal);
  }
}

/** The jitter keeps clients that failed together from coming back together. */
export function backoff(retry: number): number {
  return Math.min(FIRST_PAUSE_MS * 2 ** retry, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
}

export function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => after(signal?.aborted ? 0 : milliseconds, signal, resolve));
}

/** After a 429 nothing has happened. After a 5xx or no reply something may have, so a repeat must be harmless. */
function mayRetry({ method, idempotencyKey, isRepeatable = false }: Call, { response }: Failure): boolean {
  if (response && response.status < 500) return response.status === 429;
  return method === 'GET' || isRepeatable || idempotencyKey !== undefined;
}

async function attemptOnce(options: ClientOptions, call: Call): Promise<{ reply: unknown } | Failure> {
  // Made first: a malformed URL or header is the caller's mistake, and no reason to try again.
  const [url, headers] = [urlOf(options, call), headersOf(options, call)];
  const body = call.body && JSON.stringify(call.body);
  const noAnswer = (reason: string, cause?: unknown): ConnectionError =>
    new ConnectionError(`No answer from Fourfold at ${url.origin}: ${reason}.`, { cause });

  const attempt = new AbortController();
  const cancel = after(options.timeoutMs ?? 10_000, options.signal, () =>
    attempt.abort(new Error('it took too long')),
  );
  try {
    const response = await (options.fetch ?? fetch)(url, {
      method: call.method,
      headers,
      body,
      signal: attempt.signal,
    });
    const answer = await read(response, call);
    const eventsBehind = Number(response.headers.get('fourfold-stale'));
    if (eventsBehind > 0) options.onStale?.(eventsBehind);
    return answer ?? { error: noAnswer(`something else answered, with HTTP ${response.status}`), response };
  } catch (cause) {
    return { error: noAnswer(reasonOf(cause), cause) };
  } finally {
    cancel();
  }
}

/** Resolves with nothing if the reply cannot be Fourfold's. */
async function read(response: Response, { reply }: Call): Promise<{ reply: unknown } | Failure | undefined> {
  const { ok, status, headers } = response;
  const [type] = (headers.get('content-type') ?? '').split(';');
  if (ok && reply && type === STREAMED[reply]) return { reply: response.body };
  if (ok && reply === 'file' && type === 'text/csv') return { reply: await response.blob() };
  if (ok && reply === 'json-file' && type === 'application/json') return { reply: await response.blob() };

  const text = await response.text();
  if (ok && reply === undefined && type === 'application/json') return { reply: JSON.parse(text) };
  if (ok && reply === 'text' && type === 'text/plain') return { reply: text };
  if (reply === 'nothing' && (status === 202 || status === 204)) return { reply: undefined };
  if (type !== 'application/problem+json') return undefined;
  return { error: new ProblemError(JSON.parse(text) as Problem, headers.get('x-request-id')), response };
}

/** Calls back once the time is up or the signal aborts, unless the function that it returns is called first. */
export function after(
  milliseconds: number,
  signal: AbortSignal | undefined,
  callback: () => void,
): () => void {
  const timer = setTimeout(fire, Math.min(milliseconds, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', fire);

  function fire(): void {
    cancel();
    callback();
  }
  function cancel(): void {
    clearTimeout(timer);
    signal?.removeEventListener('abort', fire);
  }
  return cancel;
}

function urlOf(options: ClientOptions, { path, query = {} }: Call): URL {
  if (!/^https?:\/\//i.test(options.url)) throw new TypeError('The url must begin with http:// or https://.');

  const url = new URL(options.url.replace(/\/+$/, '') + path);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

function headersOf({ token }: ClientOptions, { body, idempotencyKey }: Call): Headers {
  const headers = new Headers({ accept: 'application/json' });
  if (token) headers.set('authorization', `Bearer ${token}`);
  if (body) headers.set('content-type', 'application/json');
  if (idempotencyKey) headers.set('idempotency-key', idempotencyKey);
  return headers;
}

/** Node's fetch says only "fetch failed", and keeps the reason in `cause`. */
export function reasonOf(error: unknown): string {
  const { message, cause, code } = error as Error & { code?: string };
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER') return 'it does not speak HTTPS';
  return cause ? reasonOf(cause) : message || String(code);
}
