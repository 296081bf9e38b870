import { Injectable, Logger, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import { DamagedData, Database } from '#database';
import { AppendHealth, Pacer } from '#event-store';
import { type Outage, withOutage } from './outages.js';
import { SharedClock } from './shared-clock.js';

const BEAT_MS = 1000;

/** How long a beat waits to hear that appends work again. */
const REHEARSAL_MS = 300;

/** A silence that is longer is an outage. A node that has only just started has more reason to think so. */
const SILENCE_MS = { serving: 3000, starting: 1500 };

// While any node's appends are refused, it keeps saying so, and no node's beat counts.
// It need not wait for the disk: a beat that is lost only makes the next outage begin earlier.
// Without the limit, the planner expects thousands of rows, and has the statement compiled on every beat.
const BEAT = `
  WITH locked AS (SELECT *, set_config('synchronous_commit', 'off', true) FROM heartbeat LIMIT 1 FOR UPDATE),
       timed AS (SELECT *, date_trunc('milliseconds', clock_timestamp()) AS now FROM locked),
       last AS (SELECT served_until AS at, now,
                       CASE WHEN $2 THEN now
                            WHEN $2 IS NULL AND refused_at BETWEEN now - interval '3 seconds' AND now THEN refused_at
                       END AS refused_at
                  FROM timed),
       beat AS (UPDATE heartbeat
                   SET refused_at = last.refused_at,
                       served_until = CASE WHEN last.refused_at IS NULL THEN now ELSE least(last.at, now) END
                  FROM last
                RETURNING last.at AS began_at, heartbeat.served_until AS ended_at, now, last.refused_at),
       outage AS (INSERT INTO outages SELECT began_at, ended_at FROM beat
                   WHERE least(ended_at, $3) - began_at > $1 * interval '1 millisecond')
  SELECT now, ended_at AS "servedUntil", refused_at IS NOT NULL AS "isRefusing" FROM beat`;

const OUTAGES =
  'SELECT began_at AS "from", ended_at AS "to" FROM outages WHERE ended_at > $1 ORDER BY ended_at';

const FORGET_FUTURE = `
  WITH gone AS (DELETE FROM outages WHERE ended_at > $1 AND began_at >= $1)
  UPDATE outages SET ended_at = $1 WHERE ended_at > $1 AND began_at < $1`;

interface Beat {
  readonly now: Date;
  readonly servedUntil: Date;
  readonly isRefusing: boolean;
}

/** Touches one row each second, and so knows when no command could be stored. */
@Injectable()
export class Heartbeat implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly pacer = new Pacer(() => this.step());
  private outages: readonly Outage[] = [];
  private last: Beat = { now: new Date(0), servedUntil: new Date(0), isRefusing: false };
  private hasFailed = false;
  private hasToldOfRefusal = false;
  private touching?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly clock: SharedClock,
    private readonly appends: AppendHealth,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.beat(SILENCE_MS.starting);
    this.pacer.runWithin(BEAT_MS);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  /** A node that has been frozen or cut off does not know whether another was serving, until it has beaten again. */
  awaitHeartbeat(): Promise<void> | undefined {
    return this.isRecent(this.last.now) ? undefined : this.touch();
  }

  /** As far as any node has found. Before it says no, it looks again. */
  async canStoreCommands(): Promise<boolean> {
    const isInDoubt = (): boolean => this.hasFailed || this.last.isRefusing || this.appends.isRefusing;
    if (isInDoubt()) await this.touch();
    return !isInDoubt();
  }

  /** With the one that is under way. If the node has lost touch, the players get the benefit of the doubt. */
  get knownOutages(): readonly Outage[] {
    const { servedUntil } = this.last;
    if (this.isRecent(servedUntil)) return this.outages;
    return withOutage(this.outages, { from: servedUntil.getTime(), to: this.clock.now() });
  }

  async beat(silenceMs = SILENCE_MS.serving): Promise<void> {
    const { isRefusing } = this.appends;
    // Only a node that has told of a refusal takes it back.
    const refusal = isRefusing || this.hasToldOfRefusal ? isRefusing : null;
    // On the embedded database's one connection, the wait behind slow reads is no silence.
    const askedAt = this.database.isShared ? null : new Date();
    const sentAt = performance.now();

    const [beat] = await this.database.urgentQuery<Beat[]>(BEAT, [silenceMs, refusal, askedAt]);
    if (!beat) throw new DamagedData('the heartbeat table has lost its row');
    this.clock.set(beat.now.getTime(), sentAt);
    this.hasToldOfRefusal = isRefusing;
    await this.readOutages();
    [this.last, this.hasFailed] = [beat, false];
  }

  private async readOutages(): Promise<void> {
    const read = async (known: readonly Outage[]): Promise<readonly Outage[]> => {
      const after = new Date(known.at(-1)?.to ?? 0);
      const rows = await this.database.urgentQuery<Record<keyof Outage, Date>[]>(OUTAGES, [after]);
      return rows.reduce(
        (all, { from, to }) => withOutage(all, { from: from.getTime(), to: to.getTime() }),
        known,
      );
    };
    this.outages = await read(this.outages);

    // A clock that was ahead has left an outage that reaches into the future, and would stop every game until then.
    if ((this.outages.at(-1)?.to ?? 0) > this.clock.now() + SILENCE_MS.serving) {
      await this.database.urgentQuery(FORGET_FUTURE, [new Date(this.clock.now())]);
      this.outages = await read([]);
    }
  }

  private isRecent(time: Date): boolean {
    return this.clock.now() - time.getTime() <= SILENCE_MS.serving;
  }

  private touch(): Promise<void> {
    this.touching ??= (async () => {
      const rehearsal = this.appends.rehearse();
      if (rehearsal) await Promise.race([rehearsal, sleep(REHEARSAL_MS)]);
      await this.beat().catch((error: unknown) => {
        this.hasFailed = true;
        throw error;
      });
    })().finally(() => (this.touching = undefined));
    return this.touching;
  }

  private async step(): Promise<number> {
    await this.touch().catch((error: unknown) =>
      new Logger(Heartbeat.name).warn(`The heartbeat will be tried again: ${String(error)}`),
    );
    return BEAT_MS;
  }
}

/** Outages are not in an export, so the next beat is to find all earlier time to be one. */
export async function forgetUptime(transaction: EntityManager): Promise<void> {
  await transaction.query(`UPDATE heartbeat SET served_until = 'epoch'; DELETE FROM outages`);
}
