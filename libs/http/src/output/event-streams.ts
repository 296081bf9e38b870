import type { BeforeApplicationShutdown } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { OutgoingHttpHeaders } from 'node:http';
import { FairQueue } from '../sharing/fair-queue.js';
import { requesterOf } from '../sharing/requester.js';
import { EVENT_STREAM, EventStream } from './event-stream.js';
import { Unavailable } from './refusals.js';
import { StreamPlaces } from './stream-places.js';

/** Well within the minute after which proxies tend to close a silent connection. */
const HEARTBEAT_MS = 15_000;

const HEADERS = {
  'content-type': `${EVENT_STREAM}; charset=utf-8`,
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
  connection: 'close',
};

/** Long enough for a whole node's readers to come back together. */
const MAX_WAIT_MS = 120_000;

const PLACE_LOST = new Unavailable('This node is stopping, or has as many streams open as it may.');

interface StreamSettings {
  readonly maxStreams: number;
  /** Without it, any caller may take every place. */
  readonly rateLimit: boolean;
}

/** One reader's right to a stream. It lasts until their response or their connection ends. */
export interface StreamPlace {
  /** The player or key who has it, if they sent a token. */
  readonly readerId?: string;
  /** For each piece of work that opens the stream or catches it up. The task must not wait for the reader. */
  inTurn<Result>(task: () => Promise<Result>): Promise<Result>;
  /** Takes the reply over from Fastify. */
  open(): EventStream;
}

/** All of this node's open streams. */
export class EventStreams implements BeforeApplicationShutdown {
  private readonly streams = new Set<EventStream>();
  /** What ends each place. */
  private readonly admitted = new Set<() => void>();
  private readonly places: StreamPlaces;
  /** Not the `ReadQueue`, which refuses a crowd: an `EventSource` that is refused never comes back. Each place has one task at most. */
  private readonly turns: FairQueue;
  private isStopping = false;

  constructor(
    { maxStreams, rateLimit }: StreamSettings,
    private readonly heartbeatMs = HEARTBEAT_MS,
  ) {
    this.places = new StreamPlaces(maxStreams, rateLimit);
    this.turns = new FairQueue({
      atOnce: { node: 3, address: 2, caller: 1 },
      maxWaiting: { node: maxStreams, caller: maxStreams },
      maxWaitMs: MAX_WAIT_MS,
    });
  }

  get count(): number {
    return this.streams.size;
  }

  /** Call it before any work for the stream, so that a refusal costs nothing. */
  admit(reply: FastifyReply): StreamPlace {
    if (this.isStopping) throw new Unavailable('This node is stopping.');
    const requester = requesterOf(reply.request);
    requester.gone.throwIfAborted();

    const ended = new AbortController();
    let stream: EventStream | undefined;
    const end = (): void => {
      leave();
      this.admitted.delete(end);
      requester.gone.removeEventListener('abort', end);
      ended.abort(PLACE_LOST);
      stream?.end();
    };
    const leave = this.places.take(requester, end);
    this.admitted.add(end);
    requester.gone.addEventListener('abort', end);
    reply.raw.once('close', end);

    return {
      readerId: requester.id,
      inTurn: (task) => this.turns.run({ ...requester, gone: ended.signal }, task),
      open: () => {
        ended.signal.throwIfAborted();
        stream = this.open(reply);
        stream.onClose(end);
        return stream;
      },
    };
  }

  endAll(): void {
    for (const stream of this.streams) stream.end();
  }

  /** The server would otherwise wait for them, and for those that wait to open. */
  beforeApplicationShutdown(): void {
    this.isStopping = true;
    for (const end of this.admitted) end();
  }

  private open(reply: FastifyReply): EventStream {
    reply.hijack().raw.removeHeader('transfer-encoding');
    reply.raw.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...HEADERS }).flushHeaders();
    const stream = new EventStream(reply.raw);
    const heartbeat = setInterval(() => stream.beat(), this.heartbeatMs);
    this.streams.add(stream);
    stream.onClose(() => {
      clearInterval(heartbeat);
      this.streams.delete(stream);
    });
    if (reply.request.method === 'HEAD') stream.end();
    return stream;
  }
}
