import { Logger } from '@nestjs/common';
import pLimit from 'p-limit';
import { v7 as uuidv7 } from 'uuid';
import { type Database, isUnavailable } from '#database';
import { SYSTEM } from '#principal';
import type { Aggregates } from '../../aggregates.js';
import type { AsStored } from '../../core/events.js';
import { type EventFilter, matches } from '../../postgres/log-reader.js';
import { hasHeadSql } from '../../postgres/log-sql.js';
import { type Checkpoint, checkpointSql, isLostSql, moveSql } from '../checkpoint.js';
import { type Batch, EventFailed, type Subscriber } from '../subscription.js';
import type { Reactor } from './reactor.js';

const CREATE = 'INSERT INTO reactors (name) VALUES ($1) ON CONFLICT DO NOTHING';

const READ = `SELECT ${checkpointSql('reactors')} FROM reactors WHERE name = $1`;

// It need not wait for the disk: a move that a crash loses only repeats some events.
const MOVE = `
  UPDATE reactors SET ${moveSql('$3')} WHERE name = $1 AND reached = $2 AND ${hasHeadSql('$4', '$5')}
  RETURNING set_config('synchronous_commit', 'off', true)`;

const REWIND_IF_LOST = `UPDATE reactors SET ${moveSql('0')} WHERE name = $1 AND ${isLostSql('reactors')}`;

/** A reactor's checkpoint moves after the reactions, so each event is dealt with at least once. All nodes share it. */
export class ReactorSubscriber implements Subscriber {
  readonly name: string;
  readonly reads: EventFilter;
  /** It then leaves the rest of its batch. */
  isStopping = false;

  constructor(
    private readonly database: Database,
    private readonly aggregates: Aggregates,
    readonly reactor: Reactor,
  ) {
    this.name = `The ${reactor.name} reactor`;
    this.reads = reactor.reads;
  }

  async createCheckpoint(): Promise<void> {
    await this.database.query(CREATE, [this.reactor.name]);
  }

  async readCheckpoint(): Promise<Checkpoint> {
    const [checkpoint] = await this.database.query<Checkpoint[]>(READ, [this.reactor.name]);
    if (!checkpoint) throw new Error('A reactor has no checkpoint. Restart the service to make one.');
    return checkpoint;
  }

  async rewindIfLost(): Promise<void> {
    await this.database.query(REWIND_IF_LOST, [this.reactor.name]);
  }

  async handle({ from, upTo, events }: Batch): Promise<number> {
    const { name, streamsAtOnce = 1 } = this.reactor;
    const lanes: (readonly AsStored[])[] = streamsAtOnce > 1 ? byStream(events) : [events];
    const stops = await pLimit(streamsAtOnce).map(lanes, (lane) => this.reactInOrder(lane));
    const [stop] = stops.filter((each) => each !== undefined).sort((a, b) => a.position - b.position);

    const reached = stop ? stop.position - 1 : upTo;
    if (stop && isUnavailable(stop.error)) throw stop.error;
    if (reached > from.position)
      await this.database.query(MOVE, [name, from.position, reached, from.head.position, from.head.hash]);
    if (stop && 'error' in stop) throw new EventFailed(stop.position, stop.error);
    return reached;
  }

  /** The checkpoint stays where it is, so the event comes again in its turn. A failure is left to that. */
  async reactEarly(event: AsStored): Promise<void> {
    if (!this.reactor.isAwaited || !matches(this.reads, event)) return;
    await this.react(event).catch((error: unknown) =>
      new Logger(ReactorSubscriber.name).warn(`${this.name} will try again: ${String(error)}`),
    );
  }

  /** Resolves with the first event that is not done, if there is one. */
  private async reactInOrder(
    events: readonly AsStored[],
  ): Promise<{ position: number; error?: unknown } | undefined> {
    for (const event of events) {
      if (this.isStopping) return { position: event.position };
      try {
        await this.react(event);
      } catch (error) {
        return { position: event.position, error };
      }
    }
    return undefined;
  }

  private react(event: AsStored): Promise<unknown> {
    const { position, stream, version, at } = event;
    return this.reactor.react(this.aggregates.upcastAtPosition(event), (subject) => ({
      by: SYSTEM,
      requestId: uuidv7(),
      idempotencyKey: `${this.reactor.name} ${position} ${subject}`,
      requiredEvents: [{ stream, version, at }],
    }));
  }
}

function byStream(events: readonly AsStored[]): (readonly AsStored[])[] {
  const streams = new Map<string, AsStored[]>(events.map(({ stream }) => [stream, []]));
  for (const event of events) streams.get(event.stream)?.push(event);
  return [...streams.values()];
}
