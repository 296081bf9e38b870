import { actorOf, type Caller, type EventRef, UnknownPlayer } from '#principal';
import type { EventStore } from '../event-store.js';
import type { Append, HashedKey, NewEvent, Recorded, StreamAppend } from './events.js';
import type { KeyUse } from '../postgres/log-reader.js';
import { LostPremise, type InlineRow } from '../postgres/log-writer.js';
import { type Aggregate, idOf, streamOf } from './aggregate.js';
import { emptyFold, extend, extendInTurns, type Fold, Folds, appendAfter } from './folds.js';
import { KeyedQueue } from '../keyed-queue.js';
import { findUse, hashKey, IdempotencyKeyReused, type Request } from './idempotency.js';
import { receiptFor } from './receipt.js';

/** The state after a command, and the events that it caused. */
export interface Change<State, Event extends NewEvent> {
  readonly state: State;
  readonly events: readonly Recorded<Event>[];
}

/** An `append` to other streams, and `rows`, are stored with the events, or else nothing is. */
interface Decision<Event> {
  readonly events: Event[];
  readonly append?: StreamAppend | readonly StreamAppend[];
  readonly rows?: readonly InlineRow[];
}

/** Pure, since it may run more than once. It refuses by throwing. `at` is the time, in epoch milliseconds, and `version` is the stream's. */
type Decide<State, Event> = (
  state: State | undefined,
  at: number,
  version: number,
) => Event[] | Decision<Event>;

/** What a command wrote with its events had moved on, and nothing was stored. */
export class Overtaken extends Error {}

/** Loads, decides, appends, retries and keeps idempotency keys, for the aggregate that it registers. */
export class Repository<State, Event extends NewEvent> {
  private readonly queue = new KeyedQueue();
  private readonly folds: Folds<State, Event>;

  constructor(
    private readonly aggregate: Aggregate<State, Event>,
    private readonly store: EventStore,
  ) {
    this.folds = new Folds(store.reader, aggregate);
    store.aggregates.register(aggregate);
    store.feed.onLoss(() => this.folds.cache.clear());
  }

  /** Begins a stream with a fresh id. A retry gets the stream that its first attempt began. */
  create(
    id: string,
    caller: Caller,
    request: Request,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    return this.run(emptyFold(streamOf(this.aggregate, id)), caller, hashKey(caller, request), decide);
  }

  /** `decide` gets no state if there is no such stream yet. It must then refuse, or begin it. */
  execute(
    id: string,
    caller: Caller,
    request: Request,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    const stream = streamOf(this.aggregate, id);
    return this.queue.run(stream, async () => {
      const fold = this.folds.cache.get(stream) ?? (await this.load(id));
      // Only for its refusal: that there is no such stream is told before a reused key is.
      if (fold.version === 0) decide(undefined, this.store.writer.now(), 0);
      return this.run(fold, caller, hashKey(caller, { stream, ...request }), decide);
    });
  }

  /** As of the last committed event. */
  load(id: string): Promise<Fold<State>> {
    const stream = streamOf(this.aggregate, id);
    return this.folds.catchUp(this.folds.cache.get(stream) ?? emptyFold(stream));
  }

  /** The same, if this node keeps the stream folded. Those who ask together normally share one query. */
  async loadIfKept(id: string): Promise<State | undefined> {
    const stream = streamOf(this.aggregate, id);
    if (!this.folds.cache.has(stream)) return undefined;

    const last = await this.store.feed.lastOf(stream);
    const fold = this.folds.cache.get(stream);
    return (last && fold?.version === last.version && fold.at === last.at ? fold : await this.load(id)).state;
  }

  /** Of a stream, as this node last saw it, if it has. It asks nothing of the database. */
  remembered(stream: string): State | undefined {
    return this.folds.cache.peek(stream)?.state;
  }

  history(id: string, afterVersion?: number, limit?: number): Promise<Recorded<Event>[]> {
    return this.store.reader.readStream(streamOf(this.aggregate, id), afterVersion, limit);
  }

  /** The state with which this key was answered, if it has been used on this aggregate, for whatever request. */
  async answerTo(caller: Caller): Promise<State | undefined> {
    const key = hashKey(caller, {});
    const use = key && (await findUse(this.store.reader, key.keyHash));
    const isOurs = use && this.store.aggregates.of(use.stream) === this.aggregate;
    return isOurs ? (await this.replay(use)).state : undefined;
  }

  /** For many commands at once: the id of the stream that each has begun, if its key has been used. */
  async begunBy(callers: readonly Caller[]): Promise<(string | undefined)[]> {
    const hashes = callers.map((caller) => hashKey(caller, {})?.keyHash ?? '');
    const streams = await this.store.reader.streamsWithKeys(hashes);
    return streams.map((stream) => (stream === null ? undefined : idOf(this.aggregate, stream)));
  }

  /** When this key was first answered, in epoch milliseconds, if it has been. */
  async timeOfAnswerTo(caller: Caller): Promise<number | undefined> {
    const key = hashKey(caller, {});
    return key && (await this.store.reader.findKey(key.keyHash))?.at.getTime();
  }

  /** The time that the next event bears. A stream's never goes back, even if a clock that was ahead gave the last. */
  protected timeAfter({ at }: Fold<State>): number {
    return Math.max(this.store.writer.now(), Date.parse(at));
  }

  private async run(
    fold: Fold<State>,
    caller: Caller,
    key: HashedKey | undefined,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    try {
      return await this.decideAndAppend(fold, caller, key, decide);
    } catch (error) {
      const { by } = caller;
      const isLost =
        error instanceof LostPremise && by.kind === 'player' && error.stream === by.registration?.stream;
      throw isLost ? new UnknownPlayer() : error;
    }
  }

  private async decideAndAppend(
    fold: Fold<State>,
    caller: Caller,
    key: HashedKey | undefined,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    const { by, requestId, text } = caller;
    for (;;) {
      const at = this.timeAfter(fold);
      const requiredEvents = this.premisesOf(caller, fold.state);
      const envelope = { actor: actorOf(by), requestId, key, at: new Date(at), requiredEvents };
      const decision = tryToDecide(decide, fold, at);
      const hasEvents = decision.events.length > 0;
      const stored = hasEvents ? await this.append(fold, decision, envelope, text) : undefined;
      const change = stored ?? (await this.repeat(key));
      if (change) return change;

      // Whatever else comes of it stands only if it was decided on the stream as the log has it.
      const latest = await this.folds.catchUp(fold);
      if (latest.version !== fold.version || latest.at !== fold.at) {
        fold = latest;
        continue;
      }
      if ('refusal' in decision) throw decision.refusal;
      if (hasEvents && (decision.append ?? decision.rows)) throw new Overtaken();
      if (hasEvents) throw new Error(`The log refuses to extend ${fold.stream}.`);

      const unchanged = { state: fold.state as State, events: [] };
      if (!key) return unchanged;

      // A later retry might change something, so a receipt uses up the key, unless another attempt just has.
      const receipt = await this.store.writer.append({
        ...envelope,
        streams: [receiptFor(fold, requestId)],
        requiredEvents: [
          ...this.premisesOf(caller),
          { stream: fold.stream, version: fold.version, at: fold.at },
        ].filter(({ version }) => version > 0),
      });
      return receipt === null ? ((await this.repeat(key)) ?? unchanged) : unchanged;
    }
  }

  private premisesOf({ by, requiredEvents = [] }: Caller, state?: State): EventRef[] {
    const isKnownHere =
      by.kind === 'system' ||
      (by.kind === 'player' && state && this.aggregate.hasPlayer?.(state, by.playerId));
    return [isKnownHere ? undefined : by.registration, ...requiredEvents].filter(
      (premise) => premise !== undefined,
    );
  }

  private async append(
    fold: Fold<State>,
    { events: decided, append: other, rows = [] }: Decision<Event>,
    { actor, requestId, key, at: time, requiredEvents }: Omit<Append, 'streams'>,
    text: string | undefined,
  ): Promise<Change<State, Event> | undefined> {
    const { stream, version } = fold;
    const at = time.toISOString();
    const events = decided.map(
      ({ type, data }, index) =>
        ({ stream, version: version + index + 1, type, data, at }) as Recorded<Event>,
    );
    // Before the append, so that an event which cannot be folded is never stored.
    const next = extend(this.aggregate, fold, events);

    const { writer, texts } = this.store;
    const beside = text ? [...rows, texts.write({ stream, version: version + 1, text })] : rows;
    const append = {
      streams: [appendAfter(fold, events)].concat(other ?? []),
      actor,
      requestId,
      key,
      at: time,
      requiredEvents,
    };
    const position = await (beside.length > 0 ? writer.appendWith(beside, append) : writer.append(append));
    if (position === null) return undefined;

    this.folds.cache.set(stream, next);
    return { state: next.state as State, events };
  }

  private async repeat(key: HashedKey | undefined): Promise<Change<State, Event> | undefined> {
    const use = key && (await findUse(this.store.reader, key.keyHash));
    if (use && use.fingerprint !== key.fingerprint) throw new IdempotencyKeyReused();
    return use && this.replay(use);
  }

  /** No reply is stored: the earlier result is its stream, folded again to that version. */
  private async replay({ stream, first, last }: KeyUse): Promise<Change<State, Event>> {
    const history = await this.store.reader.readStream<Event>(stream, 0, last);
    const { state } = await extendInTurns(this.aggregate, emptyFold(stream), history);
    return { state: state as State, events: history.slice(first - 1) };
  }
}

function tryToDecide<State, Event>(
  decide: Decide<State, Event>,
  { state, version }: Fold<State>,
  at: number,
): Decision<Event> & { refusal?: unknown } {
  try {
    const decided = decide(state, at, version);
    return Array.isArray(decided) ? { events: decided } : decided;
  } catch (refusal) {
    return { events: [], refusal };
  }
}
