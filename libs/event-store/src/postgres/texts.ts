import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { sha256 } from '../canonical-json.js';
import type { Append, InlineRow } from '../core/event-log.js';
import { type Place, type SideRow, SideTable } from './side-table.js';

// A text that is there already belongs to a lost event, or else the append has the wrong version, and takes this back.
const WRITE = `
  INSERT INTO texts VALUES ($1, $2, $3) ON CONFLICT (stream, version) DO UPDATE SET text = excluded.text RETURNING stream`;

export function textRowsOf({ text, streams: [first] }: Append): InlineRow[] {
  return text && first ? [textRow({ stream: first.stream, version: first.expectedVersion + 1 }, text)] : [];
}

/** For the `rows` of a decision whose text belongs to another event than its first. */
export function textRow({ stream, version }: Place, text: string): InlineRow {
  return { table: 'texts', sql: WRITE, parameters: [stream, version, text] };
}

/** What people wrote. The text of a stream's first event is its title, and that of a later one is a note. */
@Injectable()
export class Texts extends SideTable {
  constructor(database: Database) {
    super(database, 'texts');
  }

  /** For the `rows` of a decision: this note, and each copy of it that the same request wrote on another stream. */
  eraseWithCopies({ stream, version }: Place): InlineRow {
    const requestOf = (note: string): string =>
      `(SELECT request_id FROM events WHERE stream = ${note}.stream AND version = ${note}.version)`;
    return {
      table: 'texts',
      sql: `DELETE FROM texts AS copy USING texts AS note
             WHERE note.stream = $1 AND note.version = $2 AND copy.text = note.text AND copy.version > 1
               AND ${requestOf('copy')} = ${requestOf('note')}
            RETURNING copy.stream`,
      parameters: [stream, version],
      count: 'any',
    };
  }

  /** All of a category but one stream's. With `unchanged` first among its `rows`, a decision is refused if they have changed by its append. */
  async otherTitles(category: string, own: string): Promise<{ titles: SideRow[]; unchanged: InlineRow }> {
    const titles = await this.database.query<SideRow[]>(
      `SELECT stream, version, text FROM texts
        WHERE stream >= $1 AND stream < $2 AND stream <> $3 AND version = 1 ORDER BY stream`,
      [`${category}-`, `${category}.`, own],
    );
    const digest = sha256(titles.map(({ stream, text }) => stream + text).join(''));
    const sql = 'SELECT 1 WHERE lock_titles($1, $2) = $3';
    return { titles, unchanged: { table: 'texts', sql, parameters: [category, own, digest] } };
  }

  /** Those of a category, from the last stream backwards. */
  titles(category: string, before: string | undefined, limit: number): Promise<SideRow[]> {
    return this.database.query(
      `SELECT stream, version, text FROM texts
        WHERE stream ^@ $1 AND version = 1 AND ($2::text IS NULL OR stream < $2) ORDER BY stream DESC LIMIT $3`,
      [`${category}-`, before, limit],
    );
  }
}
