import { Injectable } from '@nestjs/common';
import { MAX_WEBHOOKS, type NewWebhook, type Webhook } from '#contract';
import { Database } from '#database';
import {
  hashAtSql,
  HEAD_POSITION_SQL,
  type InlineRow,
  isLostSql,
  moveSql,
  positionAtSql,
} from '#event-store';
import { WebhookNotFound } from './domain/webhook.js';

const LIST = `
  SELECT id, url, types, reached AS position, ${HEAD_POSITION_SQL} - reached AS lag, last_error AS "lastError",
         CASE WHEN due_at IS NULL THEN 'disabled' WHEN failures > 0 THEN 'retrying' ELSE 'active' END AS state,
         CASE WHEN failures > 0 AND claim IS NULL AND isfinite(due_at) THEN due_at END AS "retryAt"
    FROM webhooks ORDER BY id DESC`;

const RESUMES_AFTER = `CASE WHEN ${isLostSql('webhooks')} THEN ${positionAtSql('moved_at', 'reached')} ELSE reached END`;

/** Each webhook's URL and secret, which are beside the log and in no export. */
@Injectable()
export class Endpoints {
  constructor(private readonly database: Database) {}

  /** The last made first. */
  async all(): Promise<Webhook[]> {
    const rows = await this.database.query<(Omit<Webhook, 'retryAt'> & { retryAt: Date | null })[]>(LIST);
    return rows.map((row) => ({ ...row, retryAt: row.retryAt?.toISOString() ?? null }));
  }

  async withSecret(id: string): Promise<NewWebhook> {
    const [row] = await this.database.query<NewWebhook[]>(
      'SELECT id, url, types, secret FROM webhooks WHERE id = $1',
      [id],
    );
    if (!row) throw new WebhookNotFound();
    return row;
  }

  /** It writes no row beyond the limit. */
  add({ id, url, types, secret }: NewWebhook, position: number): InlineRow {
    return {
      table: 'webhooks',
      sql: `INSERT INTO webhooks (id, url, types, secret, reached, hash)
            SELECT $1, $2, $3, $4, $5, ${hashAtSql('$5')} WHERE (SELECT count(*) FROM webhooks) < $6 RETURNING id`,
      parameters: [id, url, types, secret, position, MAX_WEBHOOKS],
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

  remove(id: string): InlineRow {
    return {
      table: 'webhooks',
      sql: 'DELETE FROM webhooks WHERE id = $1 RETURNING id',
      parameters: [id],
      count: 'any',
    };
  }
}
