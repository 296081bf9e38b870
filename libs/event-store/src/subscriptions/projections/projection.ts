import type { EntityManager } from 'typeorm';
import type { Logged, NewEvent } from '../../core/events.js';
import type { EventFilter } from '../../postgres/log-reader.js';

export interface Projection<Event extends NewEvent = NewEvent> {
  readonly name: string;
  /** Raise it whenever `apply` would write different rows. The projection then rebuilds itself at start-up. */
  readonly version: number;
  readonly reads: EventFilter;
  /** Each table, with the columns that follow `generation` in its primary key. */
  readonly tables: Readonly<Record<string, readonly string[]>>;
  /** Whatever is derived from its rows in turn. While they are behind, the projection's status shows a lag. */
  readonly followers?: { areBehind(): Promise<boolean> };

  /** It may read only the events and its own rows of this generation, and batch boundaries must not matter. */
  apply(events: readonly Logged<Event>[], generation: number, transaction: EntityManager): Promise<void>;
}

/** An answer from a read model, which lacks the last `eventsBehind` events of the log: normally none. */
export interface Projected<Value> {
  readonly value: Value;
  readonly eventsBehind: number;
}
