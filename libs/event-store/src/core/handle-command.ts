import type { EventLog, InlineRow, Metadata, StreamAppend } from './event-log.js';
import type { NewEvent, Recorded } from './events.js';
import { appendAfter, extend, type Fold, recordAfter } from './folds.js';
import { errorFor } from './refusals.js';
import type { Streams } from './streams.js';

/** Pure, since it may run more than once. It refuses by throwing. `at` is in epoch milliseconds, and `version` is the stream's. */
export type Decide<State, Event> = (
  state: State | undefined,
  at: number,
  version: number,
) => Event[] | Decision<Event>;

/** Events, and what must be stored with them. */
interface Decision<Event> {
  readonly events: Event[];
  readonly otherStreams?: readonly StreamAppend[];
  readonly rows?: readonly InlineRow[];
}

export interface Command<State, Event> {
  readonly stream: string;
  /** The stream as this node last saw it, if it has. That spares the first load. */
  readonly remembered?: Fold<State>;
  readonly decide: Decide<State, Event>;
  /** The time that the next event bears. */
  readonly timeAfter: (fold: Fold<State>) => number;
  readonly metadata: Metadata;
}

export type Outcome<State, Event extends NewEvent> =
  | { readonly kind: 'accepted'; readonly after: Fold<State>; readonly events: readonly Recorded<Event>[] }
  | { readonly kind: 'refused'; readonly error: unknown };

/** Load, decide, append, and begin again if somebody else has appended meanwhile. */
export async function handleCommand<State, Event extends NewEvent>(
  command: Command<State, Event>,
  streams: Streams<State, Event>,
  log: EventLog,
): Promise<Outcome<State, Event>> {
  for (let { remembered } = command; ; remembered = undefined) {
    const before = remembered ?? (await streams.load(command.stream));

    const at = new Date(command.timeAfter(before));
    const { events: decided, otherStreams = [], rows, error } = decide(command, before, at);
    if (decided.length === 0) {
      // What is remembered may be out of date, and with no append, no expected version would show that.
      if (remembered) continue;
      return error ? { kind: 'refused', error } : { kind: 'accepted', after: before, events: [] };
    }

    // Before the append, so that an event which cannot be folded is never stored.
    const events = recordAfter(before, decided, at);
    const after = extend(streams.aggregate, before, events);

    const own = appendAfter(before, events);
    const appended = await log.append({ streams: [own, ...otherStreams], rows, at, ...command.metadata });
    if (appended.kind === 'stored') return { kind: 'accepted', after: streams.remember(after), events };

    const isConflict = appended.kind === 'wrong-version' && appended.stream === command.stream;
    if (!isConflict) return { kind: 'refused', error: errorFor(appended) };
  }
}

function decide<State, Event>(
  command: Command<State, Event>,
  { state, version }: Fold<State>,
  at: Date,
): Decision<Event> & { error?: unknown } {
  try {
    const decided = command.decide(state, at.getTime(), version);
    return Array.isArray(decided) ? { events: decided } : decided;
  } catch (error) {
    return { events: [], error };
  }
}
