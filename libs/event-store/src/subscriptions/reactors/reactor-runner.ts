import { Logger } from '@nestjs/common';
import { v7 as uuidv7 } from 'uuid';
import type { ReactorStatus } from '#contract';
import { type Database, isUnavailable } from '#database';
import { SYSTEM } from '#principal';
import type { EventStore } from '../../event-store.js';
import { EMPTY_HEAD, type Head } from '../../postgres/chain.js';
import type { AsStored } from '../../core/events.js';
import { REST_MS } from '../../postgres/feed.js';
import { matches } from '../../postgres/log-reader.js';
import { hasHeadSql, HEAD_SQL } from '../../postgres/log-sql.js';
import { Pacer } from '../../pacer.js';
import type { Reactor } from './reactor.js';

const BATCH = 2000;
const GATHER_MS = 250;
const RETRY_MS = 1000;

const READ = `SELECT position, ${HEAD_SQL} AS head FROM reactors WHERE name = $1`;

// It need not wait for the disk: a move that a crash loses only repeats some events.
const MOVE = `
  UPDATE reactors SET position = $3 WHERE name = $1 AND position = $2 AND ${hasHeadSql('$4', '$5')}
  RETURNING set_config('synchronous_commit', 'off', true)`;

/** Keeps one reactor up with the log. Every node runs one, from the checkpoint that they share. */
export class ReactorRunner {
  private readonly logger = new Logger(ReactorRunner.name);
  private readonly pacer = new Pacer(() => this.step());
  /** The position of the event on which it last failed. */
  private failedOn?: number;
  private isStopping = false;

  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    readonly reactor: Reactor,
  ) {}

  async start(): Promise<void> {
    await this.database.query('INSERT INTO reactors (name) VALUES ($1) ON CONFLICT DO NOTHING', [
      this.reactor.name,
    ]);
    this.store.feed.subscribe(() => this.pacer.runWithin(this.failedOn ? RETRY_MS : GATHER_MS));
    this.pacer.runWithin(0);
  }

  stop(): Promise<void> {
    this.isStopping = true;
    return this.pacer.stop();
  }

  /** The checkpoint stays where it is, so the event comes again in its turn. A failure is left to that. */
  async reactEarly(event: AsStored): Promise<void> {
    if (!matches(this.reactor.reads, event)) return;
    await this.reactTo(event).catch((error: unknown) => this.warn(error));
  }

  async status(): Promise<ReactorStatus> {
    const { position, head } = await this.checkpoint();
    const state = this.failedOn === position + 1 ? 'stuck' : 'live';
    return { name: this.reactor.name, position, lag: head.position - position, state };
  }

  private async step(): Promise<number> {
    try {
      const { position, head } = await this.checkpoint();
      const upTo = Math.min(head.position, position + BATCH);
      const events =
        position < upTo ? await this.store.feed.read(position, upTo, head, this.reactor.reads) : [];
      const reached = (await this.react(events)) ?? upTo;
      if (reached !== position)
        await this.database.query(MOVE, [this.reactor.name, position, reached, head.position, head.hash]);

      if (reached === upTo) return upTo < head.position ? 0 : REST_MS;
    } catch (error) {
      this.warn(error);
    }
    return RETRY_MS;
  }

  /** Resolves with the position before the first event that is not done, if there is one. */
  private async react(events: readonly AsStored[]): Promise<number | undefined> {
    const { name } = this.reactor;
    for (const event of events) {
      const { position } = event;
      if (this.isStopping) return position - 1;
      try {
        await this.reactTo(event);
      } catch (error) {
        if (isUnavailable(error)) throw error;
        if (this.failedOn !== position)
          this.logger.error(`The ${name} reactor is stuck on event ${position}: ${String(error)}`);
        this.failedOn = position;
        return position - 1;
      }
    }
    this.failedOn = undefined;
    return undefined;
  }

  private async reactTo(event: AsStored): Promise<void> {
    await this.reactor.react(this.store.aggregates.upcastAtPosition(event), (subject) => ({
      by: SYSTEM,
      requestId: uuidv7(),
      idempotencyKey: `${this.reactor.name} ${event.position} ${subject}`,
      requiredEvents: [{ stream: event.stream, version: event.version, at: event.at }],
    }));
  }

  private warn(error: unknown): void {
    this.logger.warn(`The ${this.reactor.name} reactor will try again: ${String(error)}`);
  }

  private async checkpoint(): Promise<{ position: number; head: Head }> {
    const [row] = await this.database.query<{ position: number; head: Head | null }[]>(READ, [
      this.reactor.name,
    ]);
    if (!row) throw new Error('A reactor has no checkpoint. Restart the service to make one.');
    return { position: row.position, head: row.head ?? EMPTY_HEAD };
  }
}
