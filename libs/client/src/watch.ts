import type { GameUpdate } from '#contract';
import { type Bytes, linesOf } from './lines.js';
import { after, backoff, type ClientOptions, pause, send } from './transport.js';

/** Three heartbeats. A connection that is silent for longer has died unnoticed. */
const SILENCE_MS = 45_000;

export interface WatchOptions {
  /** Resumes after the update with this `cursor`. */
  readonly after?: string | number;
  /** Hears each time that the connection is made or lost. */
  readonly onConnection?: (isConnected: boolean) => void;
}

export interface Update extends GameUpdate {
  /** Give it as `after` to resume from here. A player's stream has none until it has sent all that it opens with. */
  readonly cursor: string | undefined;
}

interface Message {
  id?: string;
  data?: string;
}

/** Follows a stream for as long as the caller reads, and resumes it wherever it is cut. */
export async function* watch(
  options: ClientOptions,
  path: string,
  from: WatchOptions = {},
): AsyncGenerator<Update> {
  let cursor = from.after?.toString();
  let { retries } = options;

  for (let fruitless = 0; ; fruitless++) {
    const call = { method: 'GET', path, query: { after: cursor }, reply: 'events' } as const;
    const body = await send<Bytes>({ ...options, retries }, call);
    // The address has proved right, so from now on the service is worth waiting for.
    retries ??= Infinity;
    from.onConnection?.(true);

    for await (const { id, data } of messagesOf(body, options.signal)) {
      cursor = id ?? cursor;
      if (data !== undefined) yield { ...(JSON.parse(data) as GameUpdate), cursor };
      if (data !== undefined || id === undefined) fruitless = 0;
    }
    if (!options.signal?.aborted) from.onConnection?.(false);
    await pause(backoff(fruitless), options.signal);
  }
}

/** It ends without a word when the connection does, and drops a message that was cut. */
async function* messagesOf(body: Bytes, signal?: AbortSignal): AsyncGenerator<Message> {
  const silence = new AbortController();
  const watchForSilence = (): (() => void) => after(SILENCE_MS, signal, () => silence.abort());
  let [message, heard] = [{} as Message, watchForSilence()];
  try {
    for await (const lines of linesOf(body, silence.signal)) {
      heard();
      for (const line of lines) {
        const [, field, value] = /^(id|data): ?(.*)$/s.exec(line) ?? [];
        if (field) message[field as keyof Message] = value;
        if (line !== '') continue;
        yield message;
        if (signal?.aborted) return;
        message = {};
      }
      heard = watchForSilence();
    }
  } catch {
    // The caller resumes.
  } finally {
    heard();
  }
}
