import type { EventRef } from '#principal';
import type { NewEvent, Recorded } from './events.js';

/** All that a command needs of the database. ../postgres implements it. */
export interface EventLog {
  /**
   * One SQL statement, which stores all of the append or none. It resolves after the commit. If it rejects, the append
   * may or may not have been stored.
   */
  append(append: Append): Promise<Appended>;
  readStream<Event extends NewEvent>(
    stream: string,
    afterVersion?: number,
    limit?: number,
  ): Promise<Recorded<Event>[]>;
  /** One event, or none. */
  readLast<Event extends NewEvent>(stream: string): Promise<Recorded<Event>[]>;
  /** Whether this is still its stream's last event. It is cheaper than a read, and says no where it cannot tell. */
  isLast(event: EventRef): Promise<boolean>;
  findKey(keyHash: string): Promise<KeyUse | undefined>;
  /** The time by which all nodes go, in epoch milliseconds. */
  now(): number;
}

export type Appended =
  /** With the position of its last event. */
  | { readonly kind: 'stored'; readonly position: number }
  | { readonly kind: 'missing-event'; readonly stream: string }
  | { readonly kind: 'duplicate-key' }
  | { readonly kind: 'wrong-version'; readonly stream: string }
  | { readonly kind: 'row-refused'; readonly row: string };

export interface Append extends Metadata {
  readonly streams: readonly StreamAppend[];
  readonly rows?: readonly InlineRow[];
  /** In a stream whose last event is later, its events bear that time. */
  readonly at: Date;
}

export interface StreamAppend {
  readonly stream: string;
  /** The version that the stream must be at: 0 for a new one. */
  readonly expectedVersion: number;
  /** When that version's event happened. After a failover, another event may have the same version. */
  readonly expectedAt?: string;
  readonly events: readonly NewEvent[];
}

/** What a command brings to its append, whatever it decides. */
export interface Metadata {
  readonly actor: string | null;
  /** A UUID. It marks the events of one command, so a request must not append twice to one stream. */
  readonly requestId: string | null;
  /** It is kept with the last event of the first stream. */
  readonly key?: HashedKey;
  /** Events of any stream without which it must not be stored. */
  readonly requiredEvents?: readonly EventRef[];
  /** A name or a note. It is kept beside the first event, where it can be erased. */
  readonly text?: string;
  /** It is sent only after this has resolved, and fails with it. Those that wait for one promise keep their order. */
  readonly notBefore?: Promise<unknown>;
}

/** An inline projection: a change to a table that commits with the events. Its SQL returns what it wrote. Those of one append
 * run in order, but as one statement, so none can read what another has written. */
export interface InlineRow {
  readonly table: string;
  readonly sql: string;
  readonly parameters: readonly unknown[];
  /** How many rows it must write, or else the append is refused. One, unless it says. */
  readonly count?: number | 'any';
}

/** An idempotency key, and the digest of the request that used it. Both are in lowercase hex. */
export interface HashedKey {
  readonly keyHash: string;
  readonly fingerprint: string;
}

/** Where the append with a key was stored: `first` to `last` are its versions in its first stream. */
export interface KeyUse {
  readonly fingerprint: string;
  readonly stream: string;
  readonly first: number;
  readonly last: number;
  readonly at: Date;
  readonly requestId: string | null;
}
