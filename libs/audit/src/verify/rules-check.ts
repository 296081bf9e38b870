import { isDeepStrictEqual } from 'node:util';
import { QueryFailedError } from 'typeorm';
import type { Finding } from '#contract';
import { isDamage, isUnavailable } from '#database';
import {
  type Aggregate,
  BY_STREAM,
  Cache,
  type Decided,
  emptyFold,
  type EventStore,
  extend,
  type Fold,
  idOf,
  type Past,
  type StoredEvent,
  streamOf,
} from '#event-store';
import { principalOf } from '#principal';
import { EditionCheck } from '#rules';

/** Has each event's aggregate decide it again, in the order of the log. It finds the first fault of each stream. */
export class RulesCheck {
  /** A cache for each aggregate, so that many short streams do not push out the few that they all refer to. */
  private readonly folds: Map<Aggregate, Cache<Fold<unknown>>>;
  /** Each aggregate counts the editions of its own rules. */
  private readonly editions = new Map<Aggregate, EditionCheck>();
  private readonly faulty = new Set<string>();
  /** What the last command must also have recorded, right after the event that is named. */
  private owed?: { after: StoredEvent; events: Required<Decided>[] };
  private previous?: StoredEvent;

  constructor(private readonly store: EventStore) {
    this.folds = new Map(
      store.aggregates.all.map((aggregate) => [aggregate, new Cache<Fold<unknown>>(undefined, BY_STREAM)]),
    );
  }

  async next(event: StoredEvent): Promise<Finding | undefined> {
    const unpaid = this.owed?.events[0]?.stream === event.stream ? undefined : this.end();
    try {
      if (!this.faulty.has(event.stream)) await this.check(event);
      return unpaid;
    } catch (error) {
      if (error instanceof QueryFailedError || isDamage(error) || isUnavailable(error)) throw error;
      this.owed = undefined;
      return unpaid ?? this.fault(event, (error as Error).message);
    } finally {
      this.previous = event;
    }
  }

  end(): Finding | undefined {
    const { after, events: [missing] = [] } = this.owed ?? {};
    this.owed = undefined;
    return (
      after && missing && this.fault(after, `The rules follow it with ${missing.type}, and the log does not.`)
    );
  }

  /** Throws the sentence for a fault. */
  private async check(stored: StoredEvent): Promise<void> {
    const { stream, version, at, position, actor } = stored;
    const { aggregates } = this.store;
    const aggregate = aggregates.of(stream);
    if (!aggregate) throw new Error('No aggregate has such a stream.');

    const event = aggregates.upcast(stored);
    const before = version === 1 ? emptyFold(stream) : await this.foldOf(aggregate, stream, position);
    if (version !== before.version + 1)
      throw new Error(`It has version ${version}, where ${before.version + 1} is due.`);
    if (at < before.at) throw new Error('It is earlier than the event before it.');

    const past: Past = {
      id: idOf(aggregate, stream),
      by: principalOf(String(actor)),
      previous: this.previous,
      stateOf: async (other, id) => (await this.foldOf(other, streamOf(other, id), position)).state,
    };
    const [expected, ...rest] = this.owed?.events ?? (await aggregate.decideAgain(before.state, event, past));
    if (!expected) throw new Error(`No command by ${String(actor)} gives that event here.`);
    const editions = this.editions.get(aggregate) ?? new EditionCheck();
    this.editions.set(aggregate, editions);
    const data = editions.expected(expected.data, event.data, stored.data);
    if (expected.type !== event.type || !isDeepStrictEqual(data, event.data)) {
      throw new Error(`The rules give ${expected.type} ${JSON.stringify(data)}.`);
    }
    this.folds.get(aggregate)?.set(stream, extend(aggregate, before, [event]));
    this.owed = { after: stored, events: rest.map((decided) => ({ stream, ...decided })) };

    for (const other of aggregates.all) if (other.requireActor) await other.requireActor(past);
  }

  /** The events before this position have been checked, or else their stream is known to be faulty. */
  private async foldOf<State>(
    aggregate: Aggregate<State>,
    stream: string,
    position: number,
  ): Promise<Fold<State>> {
    const cache = this.folds.get(aggregate);
    const known = cache?.get(stream) as Fold<State> | undefined;
    if (known || this.faulty.has(stream)) return known ?? emptyFold(stream);

    const fold = extend(
      aggregate,
      emptyFold(stream),
      await this.store.reader.readStreamBefore(stream, position),
    );
    if (fold.version > 0) cache?.set(stream, fold);
    return fold;
  }

  private fault({ stream, position, type }: StoredEvent, why: string): Finding {
    this.faulty.add(stream);
    const aggregate = this.store.aggregates.of(stream);
    const message = `${type} at position ${position}, in ${stream}, breaks the rules. ${why}`;
    return {
      kind: 'finding',
      layer: 'rules',
      position,
      ...aggregate?.locate?.(idOf(aggregate, stream)),
      message,
    };
  }
}
