import { Injectable } from '@nestjs/common';
import type { Head, NewWebhook } from '#contract';
import { Database } from '#database';
import { type Checkpoint, checkpointSql, hasHeadSql, isLostSql, moveSql } from '#event-store';

/** How long a receiver has to answer. */
export const TIMEOUT_SECONDS = 15;

/** Longer than one attempt. After this, another node takes over from one that has died. */
const LAPSES_AT = `now() + interval '${TIMEOUT_SECONDS + 5} seconds'`;

// What a crash of the database loses of these changes only repeats some messages.
const WITHOUT_WAITING = `set_config('synchronous_commit', 'off', true)`;

const READ = `
  SELECT ${checkpointSql('webhooks')},
         CASE WHEN due_at > now() THEN 1000 * extract(epoch FROM due_at - now())::float WHEN due_at <= now() THEN 0 END AS "dueInMs"
    FROM webhooks WHERE id = $1`;

const TAKE = `
  UPDATE webhooks SET claim = gen_random_uuid(), due_at = ${LAPSES_AT} WHERE id = $1 AND reached = $2 AND due_at <= now()
  RETURNING id, url, format, types, secret, claim, ${WITHOUT_WAITING}`;

/** Failures belong to the event after the checkpoint. */
const ADVANCE = `
  ${moveSql('$5')}, moved_at = now(),
  failures = CASE WHEN reached < $5 THEN 0 ELSE failures END,
  last_error = CASE WHEN reached < $5 THEN NULL ELSE last_error END`;

/** With fewer failures than before the attempt, it has been resumed meanwhile. */
const FAIL = `
  claim = NULL, failures = failures + 1, last_error = $5,
  due_at = CASE WHEN failures < $6 THEN now() ELSE now() + $7::float * interval '1 second' END`;

const DISABLE_IF_LOST = `
  UPDATE webhooks SET claim = NULL, due_at = NULL,
         last_error = format('The log has lost event %s, which this webhook had passed. Restore a backup, or resume it to go on.', reached)
   WHERE id = $1 AND ${isLostSql('webhooks')}`;

/** It is void, and left to lapse, once the log has lost the head under which its events were read. */
export interface Claim extends NewWebhook {
  readonly claim: string;
  readonly head: Head;
}

/** A webhook's checkpoint. Only the node that holds its claim, which is a lease, moves it and sends. */
@Injectable()
export class Claims {
  constructor(private readonly database: Database) {}

  /** It is due once a claim has lapsed, or a retry's wait is over. `dueInMs` is `null` while it is disabled. */
  async read(id: string): Promise<(Checkpoint & { dueInMs: number | null }) | undefined> {
    return (await this.database.query<(Checkpoint & { dueInMs: number | null })[]>(READ, [id]))[0];
  }

  /** Nothing, if another node has been quicker. */
  async take(id: string, { position, head }: Checkpoint): Promise<Claim | undefined> {
    const [[taken]] = await this.database.query<[Omit<Claim, 'head'>[], number]>(TAKE, [id, position]);
    return taken && { ...taken, head };
  }

  /** Resolves with how often the next event has failed, unless the claim is void or the webhook deleted. */
  renew(claim: Claim, position: number): Promise<number | undefined> {
    return this.change(claim, `${ADVANCE}, due_at = ${LAPSES_AT}`, [position]);
  }

  async release(claim: Claim, position: number): Promise<void> {
    await this.change(claim, `${ADVANCE}, due_at = '-infinity', claim = NULL`, [position]);
  }

  async fail(
    claim: Claim,
    error: string,
    failuresBefore: number,
    retryInSeconds: number | null,
  ): Promise<void> {
    await this.change(claim, FAIL, [error, failuresBefore, retryInSeconds]);
  }

  async disableIfLost(id: string): Promise<void> {
    await this.database.query(DISABLE_IF_LOST, [id]);
  }

  private async change(
    { id, claim, head }: Claim,
    changes: string,
    values: unknown[],
  ): Promise<number | undefined> {
    const [[row]] = await this.database.query<[{ failures: number }[], number]>(
      `UPDATE webhooks SET ${changes} WHERE id = $1 AND claim = $2 AND ${hasHeadSql('$3', '$4')}
       RETURNING failures, ${WITHOUT_WAITING}`,
      [id, claim, head.position, head.hash, ...values],
    );
    return row?.failures;
  }
}
