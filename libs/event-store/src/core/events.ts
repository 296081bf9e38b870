import type { EventRef } from '#principal';

export interface NewEvent {
  readonly type: string;
  readonly data: object;
}

/** An event at its place in a stream. `at` is ISO 8601, with milliseconds. */
export type Recorded<Event extends NewEvent = NewEvent> = Event & {
  readonly stream: string;
  readonly version: number;
  readonly at: string;
};

/** An event at its place in the log as well. */
export type Logged<Event extends NewEvent = NewEvent> = Recorded<Event> & { readonly position: number };

/** Not yet upcast. */
export type AsStored = Logged & { readonly schemaVersion: number };

/** What the digest of an event covers. */
export interface HashedEvent extends Recorded, Origin {
  readonly schemaVersion: number;
  readonly keyHash: string | null;
  readonly fingerprint: string | null;
}

/** As the log has it, and never upcast. */
export interface StoredEvent extends HashedEvent {
  readonly position: number;
  readonly hash: string;
}

/** Who caused an append, and by which request (a UUID). */
interface Origin {
  readonly actor: string | null;
  readonly requestId: string | null;
}

/** Both in lowercase hex. */
export interface HashedKey {
  readonly keyHash: string;
  readonly fingerprint: string;
}

export interface StreamAppend {
  readonly stream: string;
  /** The version that the stream must be at: 0 for a new one. */
  readonly expectedVersion: number;
  /** When that version's event happened. It tells it from another that took its place after a failover. */
  readonly followsAt?: string;
  readonly events: readonly NewEvent[];
}

/**
 * Stored whole or refused whole. The key is kept with the last event of the first stream, and its
 * `requestId` marks where it begins there, so a request must not append twice to one stream.
 */
export interface Append extends Origin {
  readonly streams: readonly StreamAppend[];
  /** In a stream whose last event is later, its events bear that time. */
  readonly at: Date;
  readonly requiredEvents?: readonly EventRef[];
  readonly key?: HashedKey;
}

export function isInCategory(stream: string, category: string): boolean {
  return stream.startsWith(category) && stream[category.length] === '-';
}
