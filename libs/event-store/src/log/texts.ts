import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Database } from '#database';
import type { RowWrite } from './log-writer.js';

const PAGE = 2000;

/** What a person wrote, with the event that it belongs to. */
export interface StoredText {
  readonly stream: string;
  readonly version: number;
  readonly text: string;
}

/** Free text must be erasable, so it is written with its event, but beside the log. */
@Injectable()
export class Texts {
  constructor(private readonly database: Database) {}

  /** For the `row` of a decision. */
  write({ stream, version, text }: StoredText): RowWrite {
    return {
      sql: 'INSERT INTO texts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING stream',
      parameters: [stream, version, text],
    };
  }

  /** For the `row` of a decision. The event must have a text. */
  erase(stream: string, version: number): RowWrite {
    return {
      sql: 'DELETE FROM texts WHERE stream = $1 AND version = $2 RETURNING stream',
      parameters: [stream, version],
    };
  }

  async read(stream: string, version: number): Promise<string | undefined> {
    const [row] = await this.database.query<StoredText[]>(
      'SELECT text FROM texts WHERE stream = $1 AND version = $2',
      [stream, version],
    );
    return row?.text;
  }

  /** Those that the streams of a category began with, from the last stream backwards. */
  titles(category: string, before: string | undefined, limit: number): Promise<StoredText[]> {
    return this.database.query(
      `SELECT stream, version, text FROM texts
        WHERE stream ^@ $1 AND version = 1 AND ($2::text IS NULL OR stream < $2) ORDER BY stream DESC LIMIT $3`,
      [`${category}-`, before, limit],
    );
  }

  /** For an export: those of all events up to a position. */
  async upTo(position: number): Promise<StoredText[]> {
    const texts: StoredText[] = [];
    for (let isDone = false; !isDone;) {
      const { stream = '', version = 0 } = texts.at(-1) ?? {};
      const page = await this.database.query<StoredText[]>(
        `SELECT stream, version, text FROM texts JOIN events USING (stream, version)
          WHERE (stream, version) > ($1, $2) AND position <= $3 ORDER BY stream, version LIMIT ${PAGE}`,
        [stream, version, position],
      );
      texts.push(...page);
      isDone = page.length < PAGE;
    }
    return texts;
  }

  /** Takes texts as JSON. */
  async restore(texts: readonly string[], transaction: EntityManager): Promise<void> {
    await transaction.query('INSERT INTO texts SELECT * FROM json_populate_recordset(NULL::texts, $1)', [
      `[${texts.join()}]`,
    ]);
  }
}
