import { createParser, type EventSourceMessage } from 'eventsource-parser';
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

/** Follows a stream for as long as the caller reads, and resumes it wherever it is cut. */
export async function* watch<Message = GameUpdate>(
  options: ClientOptions,
  path: string,
  from: WatchOptions = {},
  filter: object = {},
): AsyncGenerator<Message & Pick<Update, 'cursor'>> {
  let cursor = from.after?.toString();
  let { retries } = options;

  for (let fruitless = 0; ; fruitless++) {
    const call = { method: 'GET', path, query: { ...filter, after: cursor }, reply: 'events' } as const;
    const body = await send<Bytes>({ ...options, retries }, call);
    // The address has proved right, so from now on the service is worth waiting for.
    retries ??= Infinity;
    from.onConnection?.(true);

    for await (const { id, data } of messagesOf(body, options.signal)) {
      cursor = id ?? cursor;
      if (data !== '') yield { ...(JSON.parse(data) as Message), cursor };
      if (data !== '' || id === undefined) fruitless = 0;
    }
    if (!options.signal?.aborted) from.onConnection?.(false);
    await pause(backoff(fruitless), options.signal);
  }
}

/** It ends without a word when the connection does, and drops a message that was cut. */
async function* messagesOf(body: Bytes, signal?: AbortSignal): AsyncGenerator<EventSourceMessage> {
  const silence = new AbortController();
  const watchForSilence = (): (() => void) => after(SILENCE_MS, signal, () => silence.abort());
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  let heard = watchForSilence();
  try {
    for await (const lines of linesOf(body, silence.signal)) {
      heard();
      // The parser drops a message with no data, id and all, so each is given an empty line of it.
      for (const line of lines) parser.feed(line === '' ? 'data:\n\n' : `${line}\n`);
      for (const message of messages.splice(0)) {
        yield message;
        if (signal?.aborted) return;
      }
      heard = watchForSilence();
    }
  } catch {
    // The caller resumes.
  } finally {
    heard();
  }
}
