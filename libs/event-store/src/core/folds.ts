import { giveWay } from '../turns.js';
import type { Aggregate } from './aggregate.js';
import type { StreamAppend } from './event-log.js';
import type { NewEvent, Recorded } from './events.js';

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

/** These events, at the places that they would take in the stream. */
export function recordAfter<Event extends NewEvent>(
  { stream, version }: Fold<unknown>,
  events: readonly Event[],
  time: Date,
): Recorded<Event>[] {
  const at = time.toISOString();
  return events.map(
    ({ type, data }, index) => ({ stream, version: version + index + 1, type, data, at }) as Recorded<Event>,
  );
}

/** These events, to be stored only if the stream is still as it was folded. */
export function appendAfter(
  { stream, version, at }: Fold<unknown>,
  events: readonly NewEvent[],
): StreamAppend {
  return { stream, expectedVersion: version, expectedAt: at, events };
}
