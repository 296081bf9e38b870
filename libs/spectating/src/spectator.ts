import type { EventStream } from '#http';

/** How much may be held for a reader who is still catching up. */
const MAX_HELD_BYTES = 4 * 1024 * 1024;

export interface Message {
  readonly id: number;
  readonly bytes: Buffer;
}

/** Joins a reader's past to the present: live messages are held until the past is sent, and none is sent twice. */
export class Spectator {
  private held: Message[] | null = [];
  private heldBytes = 0;

  constructor(
    readonly stream: EventStream,
    /** The id of the last message that the reader has. */
    private cursor: number,
  ) {}

  /** Where the reader stands, given that they have been offered everything up to `id`. */
  placeAt(id: number): number {
    return this.held ? this.cursor : Math.max(id, this.cursor);
  }

  sendPast({ id, bytes }: Message): Promise<void> {
    this.cursor = id;
    return this.stream.write(bytes);
  }

  goLive(): void {
    const held = this.held ?? [];
    this.held = null;
    this.deliver(held);
  }

  deliver(messages: readonly Message[]): void {
    if (this.held) {
      this.held = this.held.concat(messages);
      for (const { bytes } of messages) this.heldBytes += bytes.length;
      if (this.heldBytes > MAX_HELD_BYTES) this.stream.end();
      return;
    }
    const fresh = messages.filter(({ id }) => id > this.cursor);
    this.cursor = fresh.at(-1)?.id ?? this.cursor;
    this.stream.push(fresh.map(({ bytes }) => bytes));
  }
}
