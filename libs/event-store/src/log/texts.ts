import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { type SideRow, SideTable } from './side-table.js';

/** What people wrote. The text of a stream's first event is its title. */
@Injectable()
export class Texts extends SideTable {
  constructor(database: Database) {
    super(database, 'texts');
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
