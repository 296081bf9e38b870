import type { NewEvent, Recorded, StreamAppend } from './events.js';
import type { LogReader } from '../postgres/log-reader.js';
import { StreamCache } from '../stream-cache.js';
import { giveWay } from '../turns.js';
import type { Aggregate } from './aggregate.js';

/** A stream folded up to a version, whose event happened `at`. */
export interface Fold<State> {
  readonly stream: string;
  readonly state: State | undefined;
  readonly version: number;
  readonly at: string;
}

/** How many events are folded without a break. */
const STEP = 100;

const EPOCH = new Date(0).toISOString();

export function emptyFold(stream: string): Fold<never> {
  return { stream, state: undefined, version: 0, at: EPOCH };
}

export function extend<State, Event extends NewEvent>(
  aggregate: Aggregate<State, Event>,
  fold: Fold<State>,
  events: readonly Recorded<Event>[],
): Fold<State> {
  const { version, at } = events.at(-1) ?? fold;
  const state = aggregate.evolveAll
    ? aggregate.evolveAll(fold.state, events)
    : events.reduce((before, event) => aggregate.evolve(before, event), fold.state);
  return { stream: fold.stream, state, version, at };
}

/** For a history of any length. */
export async function extendInTurns<State, Event extends NewEvent>(
  aggregate: Aggregate<State, Event>,
  fold: Fold<State>,
  events: readonly Recorded<Event>[],
): Promise<Fold<State>> {
  for (let done = 0; done < events.length; done += STEP) {
    if (done > 0) await giveWay();
    fold = extend(aggregate, fold, events.slice(done, done + STEP));
  }
  return fold;
}

/** These events, to be stored only if the stream is still as it was folded. */
export function appendAfter(
  { stream, version, at }: Fold<unknown>,
  events: readonly NewEvent[],
): StreamAppend {
  return { stream, expectedVersion: version, followsAt: at, events };
}

/** Folds streams, and remembers the results as a shortcut. Another node may have moved on since. */
export class Folds<State, Event extends NewEvent> {
  readonly cache = new StreamCache<Fold<State>>();

  constructor(
    private readonly log: LogReader,
    private readonly aggregate: Aggregate<State, Event>,
  ) {}

  async catchUp(from: Fold<State>): Promise<Fold<State>> {
    const { stream } = from;
    if (this.aggregate.isLastEventEnough)
      return extend(this.aggregate, emptyFold(stream), await this.log.readLast<Event>(stream));

    // Its last event is read again: a failover to a lagging replica can lose that, and put another in its place.
    const events = await this.log.readStream<Event>(stream, Math.max(0, from.version - 1));
    if (from.version > 0 && events.shift()?.at !== from.at) {
      this.cache.delete(stream);
      return this.catchUp(emptyFold(stream));
    }
    const fold = await extendInTurns(this.aggregate, from, events);
    if (fold.version > 0) this.cache.set(stream, fold);
    return fold;
  }
}
