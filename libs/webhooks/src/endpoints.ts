import { Injectable } from '@nestjs/common';
import { MAX_WEBHOOKS, type NewWebhook, type Webhook } from '#contract';
import { Database } from '#database';
import {
  eventsSql,
  hashAtSql,
  HEAD_POSITION_SQL,
  type InlineRow,
  isLostSql,
  moveSql,
  positionAtSql,
} from '#event-store';
import { shownUrl } from './domain/passwords.js';
import { WebhookNotFound } from './domain/webhook.js';

const LIST = `
  SELECT id, url, format, types, reached AS position, ${HEAD_POSITION_SQL} - reached AS lag, last_error AS "lastError",
         CASE WHEN due_at IS NULL THEN 'disabled' WHEN failures > 0 THEN 'retrying' ELSE 'active' END AS state,
         CASE WHEN failures > 0 AND claim IS NULL AND isfinite(due_at) THEN due_at END AS "retryAt"
    FROM webhooks ORDER BY id DESC`;

const RESUMES_AFTER = `CASE WHEN ${isLostSql('webhooks')} THEN ${positionAtSql('moved_at', 'reached')} ELSE reached END`;

// A store that has yet to be migrated has a `position`, and no `format`.
const FOR_BACKUP = `
  SELECT id, url, types, secret, failures, last_error AS "lastError", to_json(due_at) AS "dueAt",
         coalesce(to_jsonb(webhooks) -> 'reached', to_jsonb(webhooks) -> 'position') AS position,
         coalesce(to_jsonb(webhooks) ->> 'format', 'standard') AS format
    FROM webhooks ORDER BY id`;

// Only those that the log has, and has not deleted. One may have been made, or have moved on, while the backup began.
const RESTORE = `
  WITH live AS (SELECT id::uuid FROM ${eventsSql(`'webhook'`)} AS event GROUP BY id HAVING NOT bool_or(type = 'WebhookDeleted')),
       kept AS (SELECT *, least(position, ${HEAD_POSITION_SQL}) AS reached
                  FROM json_to_recordset($1) AS (id uuid, url text, types text[], secret text, position bigint,
                                                 failures integer, "lastError" text, "dueAt" timestamptz, format text)
                  JOIN live USING (id)),
       restored AS (INSERT INTO webhooks (id, url, types, secret, reached, hash, failures, last_error, due_at, format)
                    SELECT id, url, types, secret, reached, ${hashAtSql('reached')}, failures, "lastError", "dueAt",
                           coalesce(format, 'standard')
                      FROM kept)
  SELECT (SELECT count(*) FROM live) - (SELECT count(*) FROM kept) AS "left"`;

export interface KeptWebhook extends NewWebhook {
  readonly position: number;
  readonly failures: number;
  readonly lastError: string | null;
  /** `null` while it is disabled. */
  readonly dueAt: string | null;
}

/** Each webhook's URL and secret, which are beside the log. A backup has them, and an export does not. */
@Injectable()
export class Endpoints {
  constructor(private readonly database: Database) {}

  /** The last made first. */
  async all(): Promise<Webhook[]> {
    const rows = await this.database.query<(Omit<Webhook, 'retryAt'> & { retryAt: Date | null })[]>(LIST);
    return rows.map((row) => ({
      ...row,
      url: shownUrl(row.url),
      retryAt: row.retryAt?.toISOString() ?? null,
    }));
  }

  /** Its URL has its password. */
  async withSecret(id: string): Promise<NewWebhook> {
    const [row] = await this.database.query<NewWebhook[]>(
      'SELECT id, url, format, types, secret FROM webhooks WHERE id = $1',
      [id],
    );
    if (!row) throw new WebhookNotFound();
    return row;
  }

  async forBackup(): Promise<KeptWebhook[]> {
    const [{ exists }] = await this.database.query<[{ exists: boolean }]>(
      `SELECT to_regclass('webhooks') IS NOT NULL AS exists`,
    );
    return exists ? this.database.query(FOR_BACKUP) : [];
  }

  /** After an import. Resolves with how many of the log's webhooks are left without a row. */
  async restore(webhooks: readonly KeptWebhook[]): Promise<number> {
    const [{ left }] = await this.database.query<[{ left: number }]>(RESTORE, [JSON.stringify(webhooks)]);
    return left;
  }

  /** It writes no row beyond the limit. */
  add({ id, url, format, types, secret }: NewWebhook, position: number): InlineRow {
    return {
      table: 'webhooks',
      sql: `INSERT INTO webhooks (id, url, types, secret, reached, hash, format)
            SELECT $1, $2, $3, $4, $5, ${hashAtSql('$5')}, $7 WHERE (SELECT count(*) FROM webhooks) < $6 RETURNING id`,
      parameters: [id, url, types, secret, position, MAX_WEBHOOKS, format],
    };
  }

  /** A delivery that is under way keeps its claim. After a loss, it goes on with the events that have come since. */
  resume(id: string): InlineRow {
    return {
      table: 'webhooks',
      sql: `UPDATE webhooks SET failures = 0, due_at = CASE WHEN claim IS NULL THEN '-infinity' ELSE due_at END,
                   ${moveSql(RESUMES_AFTER)}
             WHERE id = $1 RETURNING id`,
      parameters: [id],
    };
  }

  /** Resolves with whether there was such a row. */
  async removeOrphan(id: string): Promise<boolean> {
    const [, count] = await this.database.query<[unknown, number]>(this.remove(id).sql, [id]);
    return count > 0;
  }

  remove(id: string): InlineRow {
    return {
      table: 'webhooks',
      sql: 'DELETE FROM webhooks WHERE id = $1 RETURNING id',
      parameters: [id],
      count: 'any',
    };
  }
}
