import type { NewEvent, Recorded } from '../log/events.js';
import type { LogReader } from '../log/log-reader.js';
import { StreamCache } from '../stream-cache.js';

/** Pure. It must not change `state`, which is shared. */
export type Evolve<State, Event extends NewEvent> = (
  state: State | undefined,
  event: Recorded<Event>,
) => State;

/** A stream folded up to a version, whose event happened `at`. */
export interface Fold<State> {
  readonly state: State | undefined;
  readonly version: number;
  readonly at: string;
}

export const EMPTY_FOLD: Fold<never> = { state: undefined, version: 0, at: new Date(0).toISOString() };

/** Folds streams, and remembers the results as a shortcut. Another node may have moved on since. */
export class Folds<State, Event extends NewEvent> {
  private readonly cache = new StreamCache<Fold<State>>();

  constructor(
    private readonly log: LogReader,
    private readonly evolve: Evolve<State, Event>,
  ) {}

  remembered(stream: string): Fold<State> | undefined {
    return this.cache.get(stream);
  }

  /** Only for what is committed. */
  remember(stream: string, fold: Fold<State>): void {
    if (fold.version > 0) this.cache.set(stream, fold);
  }

  async catchUp(
    stream: string,
    from: Fold<State> = this.remembered(stream) ?? EMPTY_FOLD,
  ): Promise<Fold<State>> {
    // Its last event is read again: a failover to a lagging replica can lose that, and put another in its place.
    const events = await this.log.readStream<Event>(stream, Math.max(0, from.version - 1));
    if (from.version > 0 && events.shift()?.at !== from.at) {
      this.cache.delete(stream);
      return this.catchUp(stream, EMPTY_FOLD);
    }
    const fold = this.extend(from, events);
    this.remember(stream, fold);
    return fold;
  }

  extend(fold: Fold<State>, events: readonly Recorded<Event>[]): Fold<State> {
    const { version, at } = events.at(-1) ?? fold;
    return { state: events.reduce(this.evolve, fold.state), version, at };
  }
}
