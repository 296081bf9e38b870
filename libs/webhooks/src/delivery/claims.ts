import { Injectable } from '@nestjs/common';
import type { Head, NewWebhook } from '#contract';
import { Database } from '#database';
import { hasHeadSql, HEAD_POSITION_SQL } from '#event-store';

/** How long a receiver has to answer. */
export const TIMEOUT_SECONDS = 15;

/** Longer than one attempt. After this, another node takes over from one that has died. */
const LAPSES_AT = `now() + interval '${TIMEOUT_SECONDS + 5} seconds'`;

// What a crash of the database loses of these changes only repeats some messages.
const WITHOUT_WAITING = `set_config('synchronous_commit', 'off', true)`;

const TAKE = `
  UPDATE webhooks SET claim = gen_random_uuid(), due_at = ${LAPSES_AT}
   WHERE id IN (SELECT id FROM webhooks WHERE due_at <= now() AND position < ${HEAD_POSITION_SQL} FOR UPDATE SKIP LOCKED)
  RETURNING id, url, types, secret, position, claim, ${WITHOUT_WAITING}`;

const OUTLOOK = `
  SELECT count(due_at) > 0 AS "isAnyEnabled",
         1000 * extract(epoch FROM min(due_at) FILTER (WHERE due_at > now()) - now())::float AS "nextDueInMs"
    FROM webhooks`;

/** Failures belong to the event after the position. */
const ADVANCE = `
  position = $5,
  failures = CASE WHEN position < $5 THEN 0 ELSE failures END,
  last_error = CASE WHEN position < $5 THEN NULL ELSE last_error END`;

/** With fewer failures than before the attempt, it has been resumed meanwhile. */
const FAIL = `
  claim = NULL, failures = failures + 1, last_error = $5,
  due_at = CASE WHEN failures < $6 THEN now() ELSE now() + $7::float * interval '1 second' END`;

export interface Claim extends NewWebhook {
  readonly claim: string;
  readonly position: number;
}

/** It is void, and left to lapse, once the log has lost the head under which its events were read. */
interface ClaimAtHead extends Claim {
  readonly head: Head;
}

export interface Outlook {
  readonly isAnyEnabled: boolean;
  readonly nextDueInMs: number | null;
}

/** A webhook's checkpoint. Only the node that holds its claim moves it, and sends. */
@Injectable()
export class Claims {
  constructor(private readonly database: Database) {}

  /** Those that are behind the log, and neither held nor waiting. */
  async takeDue(): Promise<Claim[]> {
    const [claims] = await this.database.query<[Claim[], number]>(TAKE);
    return claims;
  }

  async outlook(): Promise<Outlook> {
    const [outlook] = await this.database.query<[Outlook]>(OUTLOOK);
    return outlook;
  }

  /** Resolves with how often the next event has failed, unless the claim is void or the webhook deleted. */
  renew(claim: ClaimAtHead, position: number): Promise<number | undefined> {
    return this.change(claim, `${ADVANCE}, due_at = ${LAPSES_AT}`, [position]);
  }

  async release(claim: ClaimAtHead, position: number): Promise<void> {
    await this.change(claim, `${ADVANCE}, due_at = '-infinity', claim = NULL`, [position]);
  }

  async fail(
    claim: ClaimAtHead,
    error: string,
    failuresBefore: number,
    retryInSeconds: number | null,
  ): Promise<void> {
    await this.change(claim, FAIL, [error, failuresBefore, retryInSeconds]);
  }

  private async change(
    { id, claim, head }: ClaimAtHead,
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
