import type { HashedKey, NewEvent, Recorded, StreamAppend } from '../log/events.js';
import type { LogReader } from '../log/log-reader.js';
import type { LogWriter } from '../log/log-writer.js';
import { EMPTY_FOLD, type Evolve, type Fold, Folds } from './folds.js';
import { type CommandContext, hashKey, IdempotencyKeyReused } from './idempotency.js';
import { KeyedQueue } from './keyed-queue.js';
import { isReceipt, type Receipt, receiptFor } from './receipt.js';

/** The state after a command, and the events that it caused. */
export interface Change<State, Event extends NewEvent> {
  readonly state: State;
  readonly events: readonly Recorded<Event>[];
}

export interface Decision<Event> {
  /** None if there is nothing to do. */
  readonly events: readonly Event[];
  /** For another stream. It is stored with the events, or neither is. */
  readonly alongside?: StreamAppend;
}

interface Command<State, Event> {
  readonly stream: string;
  readonly context: CommandContext;
  readonly key: HashedKey | undefined;
  /** Pure, since it may run more than once. It refuses by throwing. `at` is the time, in epoch milliseconds. */
  readonly decide: (state: State | undefined, at: number) => Decision<Event>;
}

/** The stream that a command wrote alongside its own had moved on, and nothing was stored. */
export class Overtaken extends Error {}

/** Loads, decides, appends and retries, for one kind of aggregate. */
export class CommandRunner<State, Event extends NewEvent> {
  private readonly queue = new KeyedQueue();
  private readonly folds: Folds<State, Event>;

  constructor(
    private readonly reader: LogReader,
    private readonly writer: LogWriter,
    evolve: Evolve<State, Event>,
  ) {
    this.folds = new Folds(reader, evolve);
  }

  /** Begins a stream with a fresh id. A retry gets the stream that its first attempt began. May throw `Overtaken`. */
  start(
    stream: string,
    context: CommandContext,
    decide: () => Decision<Event>,
  ): Promise<Change<State, Event>> {
    return this.run({ stream, context, key: hashKey(context), decide }, EMPTY_FOLD);
  }

  /** Resolves with nothing if there is no such stream. */
  execute(
    stream: string,
    context: CommandContext,
    decide: (state: State, at: number) => Event[],
  ): Promise<Change<State, Event> | undefined> {
    return this.queue.run(stream, async () => {
      const fold = this.folds.remembered(stream) ?? (await this.folds.catchUp(stream));
      if (fold.version === 0) return undefined;
      return this.run(
        {
          stream,
          context,
          key: hashKey(context),
          decide: (state, at) => ({ events: decide(state as State, at) }),
        },
        fold,
      );
    });
  }

  /**
   * Uses up the key of a command that changed nothing, where a later retry might. Resolves with the first result if
   * another attempt has used it already.
   */
  async keepReceipt(
    context: CommandContext,
    answer: Receipt['data'],
  ): Promise<Change<State, Event> | undefined> {
    const key = hashKey(context);
    if (!key || (await this.writer.append(receiptFor(context, key, answer))) !== null) return undefined;
    return this.repeat(key);
  }

  /** The state as of the last committed event. */
  async load(stream: string): Promise<State | undefined> {
    return (await this.folds.catchUp(stream)).state;
  }

  private async run(command: Command<State, Event>, fold: Fold<State>): Promise<Change<State, Event>> {
    for (;;) {
      // The last event may come from a node whose clock is ahead.
      const at = Math.max(this.writer.now(), Date.parse(fold.at));
      const decision = tryToDecide(command, fold, at);
      const { events, alongside } = decision;
      const change = events.length > 0 ? await this.append(command, fold, decision, at) : undefined;
      if (change) return change;

      const earlier = command.key && (await this.repeat(command.key));
      if (earlier) return earlier;

      // A decision to write nothing stands only if it was made on the stream as the log has it.
      const latest = await this.folds.catchUp(command.stream, fold);
      if (latest.version === fold.version && latest.at === fold.at) {
        if ('refusal' in decision) throw decision.refusal;
        if (alongside) throw new Overtaken();
        if (events.length > 0) throw new Error(`The log refuses to extend ${command.stream}.`);
        return { state: fold.state as State, events: [] };
      }
      fold = latest;
    }
  }

  private async append(
    { stream, context: { actor, requestId }, key }: Command<State, Event>,
    fold: Fold<State>,
    { events: decided, alongside }: Decision<Event>,
    decidedAt: number,
  ): Promise<Change<State, Event> | undefined> {
    const now = new Date(Math.max(decidedAt, alongside?.followsAt ? Date.parse(alongside.followsAt) : 0));
    const at = now.toISOString();
    const events = decided.map(
      ({ type, data }, index) =>
        ({ stream, version: fold.version + index + 1, type, data, at }) as Recorded<Event>,
    );
    // Before the append, so that an event which cannot be folded is never stored.
    const next = this.folds.extend(fold, events);

    const own = { stream, follows: fold.version, followsAt: fold.at, events };
    const streams = alongside ? [own, alongside] : [own];
    if ((await this.writer.append({ streams, at: now, actor, requestId, key })) === null) return undefined;

    this.folds.remember(stream, next);
    return { state: next.state as State, events };
  }

  /** No reply is stored: the earlier result is its stream, folded again to that version. */
  private async repeat({ keyHash, fingerprint }: HashedKey): Promise<Change<State, Event> | undefined> {
    const use = await this.reader.findKey(keyHash);
    if (!use) return undefined;
    if (use.fingerprint !== fingerprint) throw new IdempotencyKeyReused();

    const history = await this.reader.readStream<Event>(use.stream, 0, use.last);
    const first: Recorded | undefined = history[0];
    if (!isReceipt(first)) return { state: this.fold(history), events: history.slice(use.first - 1) };

    return {
      state: this.fold(await this.reader.readStream(first.data.stream, 0, first.data.version)),
      events: [],
    };
  }

  private fold(history: readonly Recorded<Event>[]): State {
    return this.folds.extend(EMPTY_FOLD, history).state as State;
  }
}

function tryToDecide<State, Event>(
  { decide }: Command<State, Event>,
  { state }: Fold<State>,
  at: number,
): Decision<Event> & { refusal?: unknown } {
  try {
    return decide(state, at);
  } catch (refusal) {
    return { events: [], refusal };
  }
}
