import type { BeforeApplicationShutdown } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { OutgoingHttpHeaders } from 'node:http';
import { EVENT_STREAM, EventStream } from './event-stream.js';
import { Unavailable } from './refusals.js';

/** Well within the minute after which proxies tend to close a silent connection. */
const HEARTBEAT_MS = 15_000;

const HEADERS = {
  'content-type': `${EVENT_STREAM}; charset=utf-8`,
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
  connection: 'close',
};

/** All of this node's open streams. */
export class EventStreams implements BeforeApplicationShutdown {
  /** Fastify's `onSend` hooks never hear of a stream. */
  onOpen?: (request: FastifyRequest) => void;
  private readonly streams = new Set<EventStream>();
  private isStopping = false;

  constructor(
    private readonly limit: number,
    private readonly heartbeatMs = HEARTBEAT_MS,
  ) {}

  get count(): number {
    return this.streams.size;
  }

  /** Takes the reply over from Fastify. */
  open(reply: FastifyReply): EventStream {
    if (this.isStopping) throw new Unavailable('This node is stopping.');
    if (this.count >= this.limit) throw new Unavailable('This node has as many streams open as it may.');

    this.onOpen?.(reply.request);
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

  endAll(): void {
    for (const stream of this.streams) stream.end();
  }

  /** The server would otherwise wait for them. */
  beforeApplicationShutdown(): void {
    this.isStopping = true;
    this.endAll();
  }
}
