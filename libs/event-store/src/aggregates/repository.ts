import { actorOf, type Origin } from '#principal';
import type { EventStore } from '../event-store.js';
import {
  type Append,
  type HashedKey,
  isInCategory,
  type NewEvent,
  type Recorded,
  type StreamAppend,
} from '../log/events.js';
import type { LogReader } from '../log/log-reader.js';
import type { LogWriter, RowWrite } from '../log/log-writer.js';
import { type Aggregate, streamOf } from './aggregate.js';
import { emptyFold, extend, type Fold, Folds, following } from './folds.js';
import { hashKey, IdempotencyKeyReused, keyHashOf, type Request } from './idempotency.js';
import { KeyedQueue } from './keyed-queue.js';
import { type NothingChanged, RECEIPT } from './receipt.js';

/** The state after a command, and the events that it caused. */
export interface Change<State, Event extends NewEvent> {
  readonly state: State;
  readonly events: readonly Recorded<Event>[];
}

/** What is stored with a command's events, or else nothing is. */
export interface Alongside {
  readonly append?: StreamAppend;
  readonly row?: RowWrite;
}

/** Pure, since it may run more than once. It refuses by throwing. `at` is the time, in epoch milliseconds. */
type Decide<State, Event> = (
  state: State | undefined,
  at: number,
) => Event[] | (Alongside & { events: Event[] });

type Decision<Event> = Alongside & { readonly events: Event[]; readonly refusal?: unknown };

/** What a command wrote alongside its events had moved on, and nothing was stored. */
export class Overtaken extends Error {}

/** Loads, decides, appends, retries and keeps idempotency keys, for the aggregate that it registers. */
export class Repository<State, Event extends NewEvent> {
  private readonly reader: LogReader;
  private readonly writer: LogWriter;
  private readonly queue = new KeyedQueue();
  private readonly folds: Folds<State, Event>;

  constructor(
    private readonly aggregate: Aggregate<State, Event>,
    { aggregates, reader, writer, feed }: EventStore,
  ) {
    aggregates.register(aggregate);
    [this.reader, this.writer] = [reader, writer];
    this.folds = new Folds(reader, aggregate);
    feed.onLoss(() => this.folds.cache.clear());
  }

  /** Begins a stream with a fresh id. A retry gets the stream that its first attempt began. */
  create(
    id: string,
    origin: Origin,
    request: Request,
    decide: Decide<never, Event>,
  ): Promise<Change<State, Event>> {
    const fold = emptyFold(streamOf(this.aggregate, id));
    return this.run(fold, origin, hashKey(origin, request), (_, at) => decide(undefined, at));
  }

  /** `decide` gets no state if there is no such stream yet. It must then refuse, or begin it. */
  execute(
    id: string,
    origin: Origin,
    request: Request,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    const stream = streamOf(this.aggregate, id);
    const key = hashKey(origin, { stream, ...request });
    return this.queue.run(stream, async () => {
      const fold = this.folds.cache.get(stream) ?? (await this.load(id));
      // That there is no such stream is told before a reused key is.
      if (fold.version === 0) decide(undefined, this.writer.now());
      return this.run(fold, origin, key, decide);
    });
  }

  /** As of the last committed event. */
  load(id: string): Promise<Fold<State>> {
    const stream = streamOf(this.aggregate, id);
    return this.folds.catchUp(this.folds.cache.get(stream) ?? emptyFold(stream));
  }

  /** Of a stream, as this node last saw it, if it has. It asks nothing of the database. */
  remembered(stream: string): State | undefined {
    return this.folds.cache.peek(stream)?.state;
  }

  history(id: string, afterVersion?: number, limit?: number): Promise<Recorded<Event>[]> {
    return this.reader.readStream(streamOf(this.aggregate, id), afterVersion, limit);
  }

  /** The state with which this key was answered, if it has been used on this aggregate. */
  async answerTo(origin: Origin): Promise<State | undefined> {
    const keyHash = keyHashOf(origin);
    const use = keyHash === undefined ? undefined : await this.reader.findKey(keyHash);
    return use && isInCategory(use.stream, this.aggregate.category)
      ? (await this.replay(use)).state
      : undefined;
  }

  private async run(
    fold: Fold<State>,
    origin: Origin,
    key: HashedKey | undefined,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    for (;;) {
      // The last event may come from a node whose clock is ahead.
      const at = Math.max(this.writer.now(), Date.parse(fold.at));
      const decision = tryToDecide(decide, fold.state, at);
      const change =
        decision.events.length > 0 && (await this.append(fold, decision, envelope(origin, key, at)));
      if (change) return change;

      const earlier = key && (await this.repeat(key));
      if (earlier) return earlier;

      // A decision to write nothing stands only if it was made on the stream as the log has it.
      const latest = await this.folds.catchUp(fold);
      if (latest.version === fold.version && latest.at === fold.at) {
        if ('refusal' in decision) throw decision.refusal;
        if (decision.events.length > 0) {
          throw (decision.append ?? decision.row)
            ? new Overtaken()
            : new Error(`The log refuses to extend ${fold.stream}.`);
        }
        const isTaken = key && !(await this.keepReceipt(fold, envelope(origin, key, at)));
        return (isTaken && (await this.repeat(key))) || { state: fold.state as State, events: [] };
      }
      fold = latest;
    }
  }

  private async append(
    fold: Fold<State>,
    { events: decided, append: other, row }: Decision<Event>,
    { at: decidedAt, ...rest }: Envelope,
  ): Promise<Change<State, Event> | undefined> {
    const { stream, version } = fold;
    const at = new Date(Math.max(decidedAt.getTime(), other?.followsAt ? Date.parse(other.followsAt) : 0));
    const events = decided.map(
      ({ type, data }, index) =>
        ({ stream, version: version + index + 1, type, data, at: at.toISOString() }) as Recorded<Event>,
    );
    // Before the append, so that an event which cannot be folded is never stored.
    const next = extend(this.aggregate, fold, events);

    const append = { streams: [following(fold, events), ...(other ? [other] : [])], at, ...rest };
    if ((await (row ? this.writer.appendWith(row, append) : this.writer.append(append))) === null)
      return undefined;

    this.folds.cache.set(stream, next);
    return { state: next.state as State, events };
  }

  /** Uses up the key of a command that changed nothing, since a later retry might. False if another attempt has. */
  private async keepReceipt({ stream, version }: Fold<State>, envelope: Envelope): Promise<boolean> {
    const receipt: NothingChanged = { type: 'NothingChanged', data: { stream, version } };
    const streams = [following(emptyFold(streamOf(RECEIPT, envelope.requestId)), [receipt])];
    return (await this.writer.append({ streams, ...envelope })) !== null;
  }

  /** No reply is stored: the earlier result is its stream, folded again to that version. */
  private async repeat({ keyHash, fingerprint }: HashedKey): Promise<Change<State, Event> | undefined> {
    const use = await this.reader.findKey(keyHash);
    if (!use) return undefined;
    if (use.fingerprint !== fingerprint) throw new IdempotencyKeyReused();

    const [receipt] = isInCategory(use.stream, RECEIPT.category)
      ? await this.reader.readStream<NothingChanged>(use.stream)
      : [];
    return this.replay(
      receipt ? { stream: receipt.data.stream, first: Infinity, last: receipt.data.version } : use,
    );
  }

  private async replay({
    stream,
    first,
    last,
  }: {
    stream: string;
    first: number;
    last: number;
  }): Promise<Change<State, Event>> {
    const history = await this.reader.readStream<Event>(stream, 0, last);
    return {
      state: extend(this.aggregate, emptyFold(stream), history).state as State,
      events: history.slice(first - 1),
    };
  }
}

type Envelope = Omit<Append, 'streams'> & { readonly requestId: string };

function envelope({ by, requestId }: Origin, key: HashedKey | undefined, at: number): Envelope {
  return { actor: actorOf(by), requestId, key, at: new Date(at) };
}

function tryToDecide<State, Event>(
  decide: Decide<State, Event>,
  state: State | undefined,
  at: number,
): Decision<Event> {
  try {
    const decided = decide(state, at);
    return Array.isArray(decided) ? { events: decided } : decided;
  } catch (refusal) {
    return { events: [], refusal };
  }
}
