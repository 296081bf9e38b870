import type { Principal } from '#principal';
import type { NewEvent, Recorded, StoredEvent } from './events.js';

/** All that the event store, verify and the log's search need to know of one kind of stream. */
export interface Aggregate<State = unknown, Event extends NewEvent = NewEvent> {
  /** Its streams are named `category-id`. */
  readonly category: string;
  /** Each type of its events. The schema is empty until that type's data has changed. */
  readonly schemas: Readonly<Record<Event['type'], EventSchema>>;
  /** Its state depends on its last event alone, so a stream of any length is loaded in one step. */
  readonly isLastEventEnough?: boolean;

  /** Pure. It must not change `state`, which is shared. */
  evolve(state: State | undefined, event: Recorded<Event>): State;

  /** The same as `evolve` for each, where that would copy a growing state again and again. */
  evolveAll?(state: State | undefined, events: readonly Recorded<Event>[]): State | undefined;

  /**
   * For verify: what the rules make of the command that must have caused this event. A genuine event comes out again,
   * followed by whatever was stored with it. It may throw a sentence that says what is wrong.
   */
  decideAgain(state: State | undefined, event: Recorded<Event>, past: Past): Decided[] | Promise<Decided[]>;

  /** For verify, if its streams are those who act: throws if the log does not know the one who caused some event. */
  requireActor?(past: Past): Promise<void>;

  /** For verify: the fields by which a finding names one of its streams. */
  locate?(id: string): object;
}

/** A schema version says an event's shape. Each type starts at 1, and each of its upcasters adds one. */
export interface EventSchema {
  /** Each turns the data of one version into that of the next. */
  readonly upcasters?: readonly ((data: never) => object)[];
}

/** The log as it stood when an event was stored. */
export interface Past {
  /** Of the event's stream. */
  readonly id: string;
  readonly by: Principal;
  /** The event before it in the log. */
  readonly previous: StoredEvent | undefined;
  readonly stateOf: <State>(aggregate: Aggregate<State>, id: string) => Promise<State | undefined>;
}

/** With a `stream` if it belongs in another. */
export type Decided = NewEvent & { readonly stream?: string };

export function streamOf({ category }: Pick<Aggregate, 'category'>, id: string): string {
  return `${category}-${id}`;
}

export function idOf({ category }: Pick<Aggregate, 'category'>, stream: string): string {
  return stream.slice(category.length + 1);
}
