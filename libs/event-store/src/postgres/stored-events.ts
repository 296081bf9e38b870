import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { StoredEvent } from '../core/events.js';
import { STORED_COLUMNS } from './columns.js';

const PAGE = 2000;

// The upper bound is outside: with both, stale statistics would have each page sort the rest of the log.
const NEXT_PAGE = `
  SELECT * FROM (SELECT ${STORED_COLUMNS} FROM events WHERE position > $1 ORDER BY position LIMIT $3) AS page
   WHERE position <= $2 ORDER BY position`;

// Clocks differ, so the order of time is only nearly that of position. The index on time is therefore by block of
// 16,384 positions, and one probe of each block finds the stretch of the log that can hold a time.
const STRETCH = `
  SELECT min(block) << 14 AS first, ((max(block) + 1) << 14) - 1 AS last
    FROM generate_series($1::bigint >> 14, (SELECT max(position) >> 14 FROM events)) AS block,
         LATERAL (SELECT FROM events WHERE position >> 14 = block AND at >= $2 AND at < $3 ORDER BY at LIMIT 1) AS hit`;

/** An index gives its events by `block`, and only those of one block at a time are sorted. */
const searchSql = (block: (position: string) => string, type = '$7::text[] IS NULL'): string => `
  SELECT ${STORED_COLUMNS} FROM events
   WHERE position > $1 AND ${block('position')} >= ${block('$1::bigint')}
     AND ($2::bigint IS NULL OR ${block('position')} BETWEEN ${block('$2')} AND ${block('$3::bigint')} AND at >= $4 AND at < $5)
     AND ($6::text[] IS NULL OR stream = ANY ($6))
     AND ${type}
     AND ($8::text IS NULL OR actor = $8 AND $8 <> 'admin' OR $8 = 'admin' AND actor ^@ 'admin')
     AND ($10::integer[] IS NULL OR version = ANY ($10))
   ORDER BY ${block('position')}, position
   LIMIT $9`;

const SEARCH = searchSql((position) => position);

const SEARCH_BY_ACTOR = searchSql((position) => `${position} >> 14`);

// The index gives the events of one type in order, so each type is searched by itself.
const SEARCH_BY_TYPE = `
  SELECT found.* FROM (SELECT DISTINCT lower(unnest($7::text[])) AS name) AS wanted,
                      LATERAL (${searchSql((position) => `${position} >> 10`, 'lower(type) = wanted.name')}) AS found
   ORDER BY position
   LIMIT $9`;

export interface Search {
  readonly after?: number;
  readonly streams?: readonly string[];
  /** In any letter case. */
  readonly types?: readonly string[];
  /** `admin` stands for every admin. */
  readonly actor?: string;
  readonly versions?: readonly number[];
  readonly from?: string;
  readonly to?: string;
  readonly limit?: number;
}

/** The log as it is stored, for those who audit, check or export it. */
@Injectable()
export class StoredEvents {
  constructor(private readonly database: Database) {}

  async search({
    after = 0,
    streams,
    types,
    actor,
    versions,
    from,
    to,
    limit,
  }: Search): Promise<StoredEvent[]> {
    const period = [from ?? '-infinity', to ?? 'infinity'];
    const [stretch] =
      (from ?? to)
        ? await this.database.query<{ first: number | null; last: number }[]>(STRETCH, [after, ...period])
        : [];
    if (stretch?.first === null) return [];

    const isOneActor = actor !== undefined && actor !== 'admin';
    return this.database.query(types ? SEARCH_BY_TYPE : isOneActor ? SEARCH_BY_ACTOR : SEARCH, [
      after,
      stretch?.first,
      stretch?.last,
      ...period,
      streams,
      types,
      actor,
      limit,
      versions,
    ]);
  }

  page(after: number, upTo: number, size = upTo - after): Promise<StoredEvent[]> {
    return this.database.query(NEXT_PAGE, [after, upTo, size]);
  }

  /** Every event up to a position. A page is read while the one before it is in use, and nothing is held between. */
  async *pages(upTo: number, size = PAGE): AsyncGenerator<StoredEvent[]> {
    // Not from 0: a row that has been slipped in before the first must show.
    let page = await this.page(Number.MIN_SAFE_INTEGER, upTo, size);
    for (let last = page.at(-1); last; last = page.at(-1)) {
      const next = this.page(last.position, upTo, size);
      next.catch(() => undefined);
      yield page;
      page = await next;
    }
  }
}
