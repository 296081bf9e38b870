import type { EntityManager } from 'typeorm';
import type { Database } from '#database';
import type { InlineRow } from '../core/event-log.js';
import { readPages } from '../pages.js';

const PAGE = 2000;

const IS_ORPHAN = 'NOT EXISTS (SELECT FROM events WHERE stream = own.stream AND version = own.version)';

/** Names an event. */
export interface Place {
  readonly stream: string;
  readonly version: number;
}

export interface SideRow extends Place {
  readonly text: string;
}

/**
 * What belongs to an event but must be secret or erasable, and so is kept beside the log. It is an inline projection: its
 * writes are for the `rows` of a decision.
 */
export abstract class SideTable {
  constructor(
    protected readonly database: Database,
    private readonly table: string,
  ) {}

  write(...rows: readonly SideRow[]): InlineRow {
    return {
      table: this.table,
      sql: `INSERT INTO ${this.table} SELECT * FROM unnest($1::text[], $2::integer[], $3::text[]) ON CONFLICT DO NOTHING RETURNING stream`,
      parameters: [
        rows.map(({ stream }) => stream),
        rows.map(({ version }) => version),
        rows.map(({ text }) => text),
      ],
      count: rows.length,
    };
  }

  /** The rows of these events of a stream, or else of all. */
  erase(stream: string, versions?: readonly number[]): InlineRow {
    return {
      table: this.table,
      sql: `DELETE FROM ${this.table} WHERE stream = $1 AND coalesce(version = ANY ($2), true) RETURNING stream`,
      parameters: [stream, versions],
      count: 'any',
    };
  }

  /** In the order of the places, with `null` where there is none. */
  async read(places: readonly Place[]): Promise<(string | null)[]> {
    const rows = await this.database.query<{ text: string | null }[]>(
      `SELECT (SELECT text FROM ${this.table} WHERE stream = place.stream AND version = place.version)
         FROM unnest($1::text[], $2::integer[]) WITH ORDINALITY AS place (stream, version, index) ORDER BY index`,
      [places.map(({ stream }) => stream), places.map(({ version }) => version)],
    );
    return rows.map(({ text }) => text);
  }

  /** For an export: the rows of all events up to a position. */
  async upTo(position: number): Promise<SideRow[]> {
    const pages = readPages<SideRow>(PAGE, (last) =>
      this.database.query(
        `SELECT stream, version, text FROM ${this.table} JOIN events USING (stream, version)
          WHERE (stream, version) > ($1, $2) AND position <= $3 ORDER BY stream, version LIMIT ${PAGE}`,
        [last?.stream ?? '', last?.version ?? 0, position],
      ),
    );
    const rows: SideRow[] = [];
    for await (const page of pages) rows.push(...page);
    return rows;
  }

  /** Those whose events the log has lost. */
  orphans(): Promise<Place[]> {
    return this.database.query(`SELECT stream, version FROM ${this.table} AS own WHERE ${IS_ORPHAN}`);
  }

  async deleteOrphans(): Promise<void> {
    await this.database.query(`DELETE FROM ${this.table} AS own WHERE ${IS_ORPHAN}`);
  }

  /** Takes rows as JSON. */
  async restore(rows: readonly string[], transaction: EntityManager): Promise<void> {
    await transaction.query(
      `INSERT INTO ${this.table} SELECT * FROM json_populate_recordset(NULL::${this.table}, $1)`,
      [`[${rows.join()}]`],
    );
  }
}
