import type { Cache } from '../cache.js';
import type { Aggregate } from './aggregate.js';
import type { EventLog } from './event-log.js';
import type { NewEvent } from './events.js';
import { emptyFold, extend, extendInTurns, type Fold } from './folds.js';

/** Loads the streams of one aggregate. It remembers each fold as a snapshot, and then reads only the events after it. */
export class Streams<State, Event extends NewEvent> {
  constructor(
    readonly aggregate: Aggregate<State, Event>,
    private readonly log: EventLog,
    private readonly snapshots: Cache<Fold<State>>,
  ) {}

  /** As of the last committed event. */
  async load(stream: string, from = this.remembered(stream) ?? emptyFold(stream)): Promise<Fold<State>> {
    if (this.aggregate.isLastEventEnough)
      return extend(this.aggregate, emptyFold(stream), await this.log.readLast<Event>(stream));

    // The snapshot's last event is read again, in case the log has lost it.
    const events = await this.log.readStream<Event>(stream, Math.max(0, from.version - 1));
    if (from.version > 0 && events.shift()?.at !== from.at) {
      this.snapshots.delete(stream);
      return this.load(stream, emptyFold(stream));
    }
    return this.remember(await extendInTurns(this.aggregate, from, events));
  }

  /** Another node may have moved on since. */
  remembered(stream: string): Fold<State> | undefined {
    return this.snapshots.get(stream);
  }

  remember(fold: Fold<State>): Fold<State> {
    if (fold.version > 0) this.snapshots.set(fold.stream, fold);
    return fold;
  }
}
