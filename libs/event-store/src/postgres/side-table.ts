import type { EntityManager } from 'typeorm';
import type { Database } from '#database';
import type { InlineRow } from './log-writer.js';

const PAGE = 2000;

/** Names an event. */
export interface Place {
  readonly stream: string;
  readonly version: number;
}

export interface SideRow extends Place {
  readonly text: string;
}

/**
 * What belongs to an event but must be secret or erasable, and so is kept beside the log. Its writes are for the `rows` of
 * a decision.
 */
export abstract class SideTable {
  constructor(
    protected readonly database: Database,
    private readonly table: string,
  ) {}

  write({ stream, version, text }: SideRow): InlineRow {
    return {
      sql: `INSERT INTO ${this.table} VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING stream`,
      parameters: [stream, version, text],
    };
  }

  /** The rows of these events of a stream, or else of all. */
  erase(stream: string, versions?: readonly number[]): InlineRow {
    return {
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
    const rows: SideRow[] = [];
    for (let isDone = false; !isDone;) {
      const { stream = '', version = 0 } = rows.at(-1) ?? {};
      const page = await this.database.query<SideRow[]>(
        `SELECT stream, version, text FROM ${this.table} JOIN events USING (stream, version)
          WHERE (stream, version) > ($1, $2) AND position <= $3 ORDER BY stream, version LIMIT ${PAGE}`,
        [stream, version, position],
      );
      rows.push(...page);
      isDone = page.length < PAGE;
    }
    return rows;
  }

  /** Takes rows as JSON. */
  async restore(rows: readonly string[], transaction: EntityManager): Promise<void> {
    await transaction.query(
      `INSERT INTO ${this.table} SELECT * FROM json_populate_recordset(NULL::${this.table}, $1)`,
      [`[${rows.join()}]`],
    );
  }
}
