import type { ServerResponse } from 'node:http';
import type { Writable } from 'node:stream';

export const EVENT_STREAM = 'text/event-stream';

/** How much may lie unsent for a reader, beyond what the operating system holds. */
const MAX_UNSENT_BYTES = 1024 * 1024;

/** With more than this unsent, whatever can wait does. */
const BACKLOG_BYTES = 64 * 1024;

/** With no id, it leaves the reader's place as it is. With no data, it only moves that place. */
export function frame(id: number | undefined, json?: string): Buffer {
  return Buffer.from(
    `${id === undefined ? '' : `id: ${id}\n`}${json === undefined ? '' : `data: ${json}\n`}\n`,
  );
}

const HEARTBEAT = Buffer.from(': heartbeat\n\n');

/** Server-sent events to one reader. A reader who is dropped can resume, so dropping loses nothing. */
export class EventStream {
  /** An id for each heartbeat to carry, so that a reader of a quiet stream does not resume from far back. */
  bookmark?: () => number;
  private readonly closeListeners: (() => void)[] = [];
  private readonly wire: Writable;
  private isClosed = false;
  private wake?: () => void;
  private wasFullAtLastBeat = false;

  /** The response must not be chunked. Writing past it, to its socket, takes a quarter off the time of a broadcast. */
  constructor(private readonly response: ServerResponse) {
    const { socket } = response.req;
    this.wire = response.socket ?? response;
    this.wire.on('drain', () => {
      this.wasFullAtLastBeat = false;
      this.wake?.();
    });
    socket.once('close', () => this.end());
    if (socket.destroyed) this.end();
  }

  get isOpen(): boolean {
    return !this.isClosed;
  }

  /** Whether it is open, and its reader has taken nearly all that was sent. */
  get hasRoom(): boolean {
    return this.isOpen && this.wire.writableLength <= BACKLOG_BYTES;
  }

  onClose(listener: () => void): void {
    if (this.isClosed) listener();
    else this.closeListeners.push(listener);
  }

  /** For what cannot wait. It drops a reader who is too far behind with what came before. */
  push(frames: readonly Buffer[]): void {
    if (this.wire.writableLength > MAX_UNSENT_BYTES) this.end();
    const [first, second] = frames;
    if (this.isOpen && first) this.wire.write(second ? Buffer.concat(frames) : first);
  }

  /** Resolves once there is room for more, or the stream has closed. */
  async write(bytes: Buffer): Promise<void> {
    if (this.isOpen && !this.wire.write(bytes)) await new Promise<void>((resolve) => (this.wake = resolve));
  }

  /** Resolves once it `hasRoom`, or has closed. */
  async untilRoom(): Promise<void> {
    if (this.isOpen && !this.hasRoom) await new Promise<void>((resolve) => (this.wake = resolve));
  }

  /** It also drops a reader who has not made room since the last. */
  beat(): void {
    if (this.wasFullAtLastBeat) this.end();
    const id = this.bookmark?.();
    this.push(id === undefined ? [HEARTBEAT] : [HEARTBEAT, frame(id)]);
    this.wasFullAtLastBeat = this.wire.writableNeedDrain;
  }

  end(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    // A reader who takes nothing would never take the end either.
    if (this.response.end().writableLength > 0) this.response.destroy();
    this.wake?.();
    for (const listener of this.closeListeners) listener();
  }
}
