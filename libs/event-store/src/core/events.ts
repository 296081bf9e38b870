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

/** What the hash chain covers of an event. It is as the log has it, and never upcast. */
export interface HashedEvent extends Recorded {
  readonly schemaVersion: number;
  readonly actor: string | null;
  readonly requestId: string | null;
  readonly keyHash: string | null;
  readonly fingerprint: string | null;
}

export interface StoredEvent extends HashedEvent {
  readonly position: number;
  readonly hash: string;
}

/** Not yet upcast. */
export type AsStored = Logged & { readonly schemaVersion: number };

export function isInCategory(stream: string, category: string): boolean {
  return stream.startsWith(category) && stream[category.length] === '-';
}
