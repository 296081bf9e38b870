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

  /**
   * It may read only the events and its own rows of this generation, and batch boundaries must not matter. After an event
   * that took long, it may end the batch by returning that event's position, so that moves get their turn.
   */
  apply(
    events: readonly Logged<Event>[],
    generation: number,
    transaction: EntityManager,
  ): Promise<void> | Promise<number | undefined>;
}

/** Resolves with the position at which the projection ended the batch, if it did. */
export async function applyBatch(
  projection: Projection,
  events: readonly Logged[],
  generation: number,
  transaction: EntityManager,
): Promise<number | undefined> {
  const outcome = events.length > 0 && (await projection.apply(events, generation, transaction));
  return typeof outcome === 'number' ? outcome : undefined;
}

/** An answer from a read model, which lacks the last `eventsBehind` events of the log: normally none. */
export interface Projected<Value> {
  readonly value: Value;
  readonly eventsBehind: number;
}
