import type { EventStream } from '#http';

/** How much may be held for a reader who is still catching up. */
const MAX_HELD_BYTES = 4 * 1024 * 1024;

export interface Message {
  readonly id: number;
  readonly bytes: Buffer;
}

/** Messages in order, joined once for all who get them. */
export class Batch {
  readonly bytes: Buffer;

  constructor(readonly messages: readonly Message[]) {
    this.bytes = Buffer.concat(messages.map(({ bytes }) => bytes));
  }
}

/** Joins a reader's past to the present: live messages are held until the past is sent, and none is sent twice. */
export class Spectator {
  private held: Batch[] | null = [];
  private heldBytes = 0;
  private lastHeld = 0;

  constructor(
    readonly stream: EventStream,
    /** The id of the last message that the reader has. */
    private cursor: number,
    readonly readerId?: string,
  ) {}

  /** Where the reader stands, given that they have been offered everything up to `id`. */
  placeAt(id: number): number {
    return this.held ? this.cursor : Math.max(id, this.cursor);
  }

  sendPast({ id, bytes }: Message): void {
    this.cursor = id;
    this.stream.push([bytes]);
  }

  goLive(): void {
    const held = this.held ?? [];
    this.held = null;
    this.stream.push(held.flatMap((batch) => this.takeFresh(batch)));
  }

  deliver(batch: Batch): void {
    if (this.held) {
      if (this.lastHeld >= (batch.messages.at(-1)?.id ?? 0)) return;
      this.lastHeld = batch.messages.at(-1)?.id ?? 0;
      this.held.push(batch);
      this.heldBytes += batch.bytes.length;
      if (this.heldBytes > MAX_HELD_BYTES) this.stream.end();
    } else this.stream.push(this.takeFresh(batch));
  }

  private takeFresh({ messages, bytes }: Batch): Buffer[] {
    const fresh = messages.filter(({ id }) => id > this.cursor);
    this.cursor = fresh.at(-1)?.id ?? this.cursor;
    return fresh.length === messages.length ? [bytes] : fresh.map((message) => message.bytes);
  }
}
