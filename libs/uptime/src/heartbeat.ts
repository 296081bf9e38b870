import { Injectable, Logger, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Database } from '#database';
import { Pacer } from '#event-store';
import { type Outage, withOutage } from './outages.js';

const BEAT_MS = 1000;

/** A silence that is longer is an outage. A node that has only just started has more reason to think so. */
const SILENCE_MS = { serving: 3000, starting: 1500 };

// It need not wait for the disk: a beat that is lost only makes the next outage begin earlier.
// Without the limit, the planner expects thousands of rows, and has the statement compiled on every beat.
const BEAT = `
  WITH last AS (SELECT at, set_config('synchronous_commit', 'off', true) FROM heartbeat LIMIT 1 FOR UPDATE),
       beat AS (UPDATE heartbeat SET at = greatest(last.at, clock_timestamp()) FROM last
                RETURNING last.at AS began_at, heartbeat.at AS ended_at)
  INSERT INTO outages SELECT * FROM beat WHERE ended_at - began_at > $1 * interval '1 millisecond'`;

const OUTAGES =
  'SELECT began_at AS "from", ended_at AS "to" FROM outages WHERE ended_at > $1 ORDER BY ended_at';

/** Touches one row each second, and so knows when no node was serving. */
@Injectable()
export class Heartbeat implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly pacer = new Pacer(() => this.step());
  private outages: readonly Outage[] = [];
  private lastBeat = 0;
  private touching?: Promise<void>;

  constructor(private readonly database: Database) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.beat(SILENCE_MS.starting);
    this.pacer.runWithin(BEAT_MS);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  /** A node that has been frozen or cut off does not know whether another was serving, until it has beaten again. */
  awaitHeartbeat(): Promise<void> | undefined {
    if (this.isInTouch(Date.now())) return undefined;
    return (this.touching ??= this.beat().finally(() => (this.touching = undefined)));
  }

  /** If the node has lost touch since `awaitHeartbeat`, the players get the benefit of the doubt. */
  outagesAt(at: number): readonly Outage[] {
    return this.isInTouch(at) ? this.outages : withOutage(this.outages, { from: this.lastBeat, to: at });
  }

  async beat(silenceMs = SILENCE_MS.serving): Promise<void> {
    const startedAt = Date.now();
    await this.database.query(BEAT, [silenceMs]);
    const known = new Date(this.outages.at(-1)?.to ?? 0);
    for (const { from, to } of await this.database.query<Record<keyof Outage, Date>[]>(OUTAGES, [known])) {
      this.outages = withOutage(this.outages, { from: from.getTime(), to: to.getTime() });
    }
    this.lastBeat = startedAt;
  }

  private isInTouch(at: number): boolean {
    return at - this.lastBeat <= SILENCE_MS.serving;
  }

  private async step(): Promise<number> {
    await this.beat().catch((error: unknown) =>
      new Logger(Heartbeat.name).warn(`The heartbeat will be tried again: ${String(error)}`),
    );
    return BEAT_MS;
  }
}

/** Outages are not in an export, so the next beat is to find all earlier time to be one. */
export async function forgetUptime(transaction: EntityManager): Promise<void> {
  await transaction.query(`UPDATE heartbeat SET at = 'epoch'; DELETE FROM outages`);
}
