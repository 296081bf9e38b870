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
  readonly fetch?: typeof fetch;
}

export interface Call {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly query?: object;
  readonly body?: object;
  readonly idempotencyKey?: string;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

type Attempt = { reply: unknown } | { error: ProblemError | ConnectionError; retryAfterMs: number };

export async function send<Reply>(options: ClientOptions, call: Call): Promise<Reply> {
  for (let retry = 0; ; retry++) {
    const attempt = await attemptOnce(options, call);
    if ('reply' in attempt) return attempt.reply as Reply;
    if (retry >= (options.retries ?? 6) || !mayRetry(call, attempt.error)) throw attempt.error;

    // The jitter keeps clients that failed together from coming back together.
    const backoff = Math.min(FIRST_PAUSE_MS * 2 ** retry, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, Math.max(backoff, attempt.retryAfterMs)));
  }
}

/** After a 429 nothing has happened. After a 5xx or no reply something may have, so it takes a read or a key. */
function mayRetry({ method, idempotencyKey }: Call, error: ProblemError | ConnectionError): boolean {
  if (error instanceof ProblemError && error.status < 500) return error.code === 'rate-limited';
  return method === 'GET' || idempotencyKey !== undefined;
}

async function attemptOnce(options: ClientOptions, call: Call): Promise<Attempt> {
  // Made first: a malformed URL or header is the caller's mistake, and no reason to try again.
  const [url, headers] = [urlOf(options, call), headersOf(options, call)];
  const body = call.body && JSON.stringify(call.body);
  const signal = AbortSignal.timeout(options.timeoutMs ?? 10_000);

  try {
    return await read(await (options.fetch ?? fetch)(url, { method: call.method, headers, body, signal }));
  } catch (cause) {
    const error = new ConnectionError(`No answer from Fourfold at ${url.origin}: ${reasonOf(cause)}.`, {
      cause,
    });
    return { error, retryAfterMs: 0 };
  }
}

async function read(response: Response): Promise<Attempt> {
  const { ok, status, headers } = response;
  const text = await response.text();
  const type = headers.get('content-type') ?? '';

  if (ok && type.startsWith('application/json')) return { reply: JSON.parse(text) };
  if (status === 202 || status === 204) return { reply: undefined };
  if (!type.startsWith('application/problem+json'))
    throw new Error(`something else answered, with HTTP ${status}`);

  const error = new ProblemError(JSON.parse(text) as Problem, headers.get('x-request-id'));
  return { error, retryAfterMs: 1000 * (Number(headers.get('retry-after')) || 0) };
}

function urlOf(options: ClientOptions, { path, query = {} }: Call): URL {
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
function reasonOf(error: unknown): string {
  const { message, cause, code } = error as Error & { code?: string };
  return cause ? reasonOf(cause) : message || String(code);
}
