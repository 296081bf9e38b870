import { actorOf, type Caller } from '#principal';
import { BY_STREAM, Cache } from '../cache.js';
import type { EventStore } from '../event-store.js';
import { KeyedQueue } from '../keyed-queue.js';
import { type Aggregate, streamOf } from './aggregate.js';
import type { EventLog } from './event-log.js';
import { isInCategory, type NewEvent, type Recorded } from './events.js';
import { emptyFold, type Fold } from './folds.js';
import type { Decide } from './handle-command.js';
import { answerAgain, findAnswer, handleOnce, keyHashOf, keyOf, type Request } from './idempotency.js';
import { Streams } from './streams.js';

/** The state after a command, and the events that it caused. */
export interface Change<State, Event extends NewEvent> {
  readonly state: State;
  readonly events: readonly Recorded<Event>[];
}

/** Where a use case comes in: it runs the commands of the aggregate that it registers. */
export class Repository<State, Event extends NewEvent> {
  /** Two commands on one stream would only make each other conflict, so on one node they take turns. */
  private readonly queue = new KeyedQueue();
  private readonly log: EventLog;
  private readonly streams: Streams<State, Event>;

  constructor(
    private readonly aggregate: Aggregate<State, Event>,
    store: EventStore,
  ) {
    this.log = store.log;
    this.streams = new Streams(aggregate, store.log, new Cache<Fold<State>>(store.feed, BY_STREAM));
    store.aggregates.register(aggregate);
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
      const fold = this.streams.remembered(stream) ?? (await this.streams.load(stream));
      // Only for its refusal: that there is no such stream is told before a reused key is.
      if (fold.version === 0) decide(undefined, this.log.now(), 0);
      return this.handle(fold, caller, { stream, ...request }, decide);
    });
  }

  /** Begins a stream with a fresh id. A retry gets the stream that its first attempt began. */
  create(
    id: string,
    caller: Caller,
    request: Request,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    return this.handle(emptyFold(streamOf(this.aggregate, id)), caller, request, decide);
  }

  /** As of the last committed event. */
  load(id: string): Promise<Fold<State>> {
    return this.streams.load(streamOf(this.aggregate, id));
  }

  /** The same, if this node remembers the stream. Those who ask together normally share one query. */
  async loadIfRemembered(id: string): Promise<State | undefined> {
    const fold = this.streams.remembered(streamOf(this.aggregate, id));
    return fold && ((await this.log.isLast(fold)) ? fold : await this.load(id)).state;
  }

  /** Of a stream, as this node last saw it, if it has. It asks nothing of the database. */
  remembered(stream: string): State | undefined {
    return this.streams.remembered(stream)?.state;
  }

  history(id: string, afterVersion?: number, limit?: number): Promise<Recorded<Event>[]> {
    return this.log.readStream(streamOf(this.aggregate, id), afterVersion, limit);
  }

  /** The state with which the caller's key was answered, if it has been used on this aggregate, for whatever request. */
  async answerTo(caller: Caller): Promise<State | undefined> {
    const keyHash = keyHashOf(caller);
    const use = keyHash && (await findAnswer(this.log, keyHash));
    if (!use || !isInCategory(use.stream, this.aggregate.category)) return undefined;
    return (await answerAgain(use, this.aggregate, this.log)).after.state;
  }

  /** A stream's time never goes back, even if a clock that was ahead gave the last. A game's repository refines it. */
  protected timeAfter({ at }: Fold<State>): number {
    return Math.max(this.log.now(), Date.parse(at));
  }

  private async handle(
    remembered: Fold<State>,
    caller: Caller,
    request: Request,
    decide: Decide<State, Event>,
  ): Promise<Change<State, Event>> {
    const { by, requestId, text, notBefore, requiredEvents = [] } = caller;
    const metadata = {
      actor: actorOf(by),
      requestId,
      key: keyOf(caller, request),
      // Nobody acts whose own first event the log has lost.
      requiredEvents: by.registration ? [by.registration, ...requiredEvents] : requiredEvents,
      text,
      notBefore,
    };
    const timeAfter = (fold: Fold<State>): number => this.timeAfter(fold);
    const command = { stream: remembered.stream, remembered, decide, timeAfter, metadata };

    const outcome = await handleOnce(command, this.streams, this.log);
    if (outcome.kind === 'refused') throw outcome.error;
    return { state: outcome.after.state as State, events: outcome.events };
  }
}
