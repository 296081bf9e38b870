import type { Caller } from '#principal';
import type { Logged, NewEvent } from '../../core/events.js';
import type { EventFilter } from '../../postgres/log-reader.js';

/** Events to commands. A new one begins at the start of the log. It is never rebuilt, and verify never runs it. */
export interface Reactor<Event extends NewEvent = NewEvent> {
  /** It names the checkpoint and the commands' keys, so it never changes. */
  readonly name: string;
  readonly reads: EventFilter;
  /** Whether it can also take an event ahead of its turn, from a command that waits for it: see `Reactors.reactToLast`. */
  readonly isAwaited?: boolean;
  /** Above 1, it works on so many streams side by side, and events are in order only within each stream. */
  readonly streamsAtOnce?: number;

  /**
   * Gets each event in order and at least once, perhaps on two nodes at a time. A command that is sent with
   * `callerFor(its subject)` is keyed by this event, so a repeat changes nothing. If it throws, it gets the event again.
   */
  react(event: Logged<Event>, callerFor: (subject: string) => Caller): Promise<unknown>;
}
