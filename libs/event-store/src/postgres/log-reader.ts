import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { DamagedData, Database } from '#database';
import { Aggregates } from '../aggregates.js';
import type { KeyUse } from '../core/event-log.js';
import { readPages } from '../pages.js';
import type { Head } from './chain.js';
import { COLUMNS, STORED_COLUMNS } from './columns.js';
import {
  type AsStored,
  isInCategory,
  type Logged,
  type NewEvent,
  type Recorded,
  type StoredEvent,
} from '../core/events.js';
import { hasHeadSql, HEAD_SQL, versionSql } from './log-sql.js';

/** How many events of one stream a query reads. */
const PAGE = 100;

/** Streams are named `category-id`. What is left out is not filtered by. */
export interface EventFilter {
  readonly categories?: readonly string[];
  readonly types?: readonly string[];
  /** How many events one read gives at most. */
  readonly limit?: number;
  /** It trusts nothing but the log, and so reads none from the feed's memory. */
  readonly isFromLog?: boolean;
}

export interface RangeFilter extends EventFilter {
  readonly streams?: readonly string[];
}

export function matches({ categories, types }: EventFilter, { stream, type }: Recorded): boolean {
  return (
    (types?.includes(type) ?? true) &&
    (categories?.some((category) => isInCategory(stream, category)) ?? true)
  );
}

@Injectable()
export class LogReader {
  constructor(
    private readonly database: Database,
    private readonly aggregates: Aggregates,
  ) {}

  async readStream<Event extends NewEvent>(
    stream: string,
    afterVersion = 0,
    limit = Infinity,
  ): Promise<Recorded<Event>[]> {
    const events: Recorded<Event>[] = [];
    const pages = readPages<Recorded<Event>>(PAGE, async (last) =>
      events.length === limit
        ? []
        : this.read(
            `SELECT ${COLUMNS} FROM events WHERE stream = $1 AND version > $2::bigint ORDER BY version LIMIT $3`,
            [stream, last?.version ?? afterVersion, Math.min(PAGE, limit - events.length)],
          ),
    );
    for await (const page of pages) events.push(...page);
    // Postgres reads a page of zeros as one with no rows.
    if (events.some(({ version }, index) => version !== afterVersion + index + 1))
      throw new DamagedData(`${stream} has lost events`);
    return events;
  }

  /** Each stream from its start, to at least the version that is given for it. The short ones take one query together. */
  async readStreams<Event extends NewEvent>(
    upTo: ReadonlyMap<string, number>,
  ): Promise<Map<string, Recorded<Event>[]>> {
    const histories = new Map([...upTo.keys()].map((stream) => [stream, [] as Recorded<Event>[]]));
    const beginnings = await this.read<Event>(
      `SELECT ${COLUMNS} FROM events WHERE stream = ANY ($1) AND version <= $2 ORDER BY stream, version`,
      [[...upTo.keys()], PAGE],
    );
    for (const event of beginnings) histories.get(event.stream)?.push(event);

    for (const [stream, version] of upTo) {
      const rest = version > PAGE ? await this.readStream<Event>(stream, PAGE, version - PAGE) : [];
      histories.set(stream, histories.get(stream)?.concat(rest) ?? []);
    }
    return histories;
  }

  /** Each stream's events after the version that is given for it, with their positions. */
  async readAfter<Event extends NewEvent>(versions: ReadonlyMap<string, number>): Promise<Logged<Event>[]> {
    const rows = await this.database.query<StoredEvent[]>(
      `SELECT later.* FROM unnest($1::text[], $2::integer[]) AS known (name, last),
              LATERAL (SELECT ${STORED_COLUMNS} FROM events WHERE stream = name AND version > last ORDER BY version) AS later
        ORDER BY position`,
      [[...versions.keys()], [...versions.values()]],
    );
    return rows.map((row) => this.aggregates.upcastAtPosition<Event>(row));
  }

  /** For a category with few streams. */
  async streamsOf(category: string): Promise<string[]> {
    const rows = await this.database.query<{ stream: string }[]>(
      'SELECT stream FROM events WHERE stream >= $1 AND stream < $2 AND version = 1 ORDER BY stream',
      [`${category}-`, `${category}.`],
    );
    return rows.map(({ stream }) => stream);
  }

  /** The events after one position, up to and including another, in order. */
  async readRange<Event extends NewEvent>(
    after: number,
    upTo: number,
    filter: RangeFilter,
    manager?: EntityManager,
  ): Promise<Logged<Event>[]> {
    const rows = await this.readRangeAsStored(after, upTo, filter, manager);
    return rows.map((row) => this.aggregates.upcastAtPosition<Event>(row));
  }

  readRangeAsStored(
    after: number,
    upTo: number,
    { categories, types, streams, limit }: RangeFilter,
    manager: EntityManager = this.database.dataSource.manager,
  ): Promise<StoredEvent[]> {
    // Without the `|| ''`, the planner may walk the streams' index instead of the short range.
    return manager.query(
      `SELECT ${STORED_COLUMNS} FROM events
        WHERE position > $1 AND position <= $2 AND ($3::text[] IS NULL OR (stream || '') ^@ ANY ($3))
          AND ($4::text[] IS NULL OR type = ANY ($4)) AND ($5::text[] IS NULL OR stream = ANY ($5))
        ORDER BY position LIMIT $6`,
      [after, upTo, categories?.map((category) => `${category}-`), types, streams, limit],
    );
  }

  /** Of every category, with the event at that position itself. */
  readFrom(position: number, limit: number): Promise<StoredEvent[]> {
    return this.database.query(
      `SELECT ${STORED_COLUMNS} FROM events WHERE position >= $1 ORDER BY position LIMIT $2`,
      [Math.max(1, position), limit],
    );
  }

  /** One event, or none. */
  async readLast<Event extends NewEvent>(stream: string): Promise<Recorded<Event>[]> {
    return (await this.readLastAsStored(stream)).map((row) => this.aggregates.upcast<Event>(row));
  }

  readLastAsStored(stream: string): Promise<AsStored[]> {
    return this.database.query(
      `SELECT position, ${COLUMNS} FROM events WHERE stream = $1 ORDER BY version DESC LIMIT 1`,
      [stream],
    );
  }

  /** That of a stream's last event before a time, or up to a position. 0 if it had none. */
  async versionAt(
    stream: string,
    { before, position }: { before?: string; position?: number },
  ): Promise<number> {
    const [last] = await this.database.query<{ version: number }[]>(
      `SELECT version FROM events WHERE stream = $1 AND coalesce(at < $2, true) AND coalesce(position <= $3, true)
        ORDER BY version DESC LIMIT 1`,
      [stream, before, position],
    );
    return last?.version ?? 0;
  }

  /** As it stood before that position. */
  readStreamBefore<Event extends NewEvent>(stream: string, position: number): Promise<Recorded<Event>[]> {
    return this.read(`SELECT ${COLUMNS} FROM events WHERE stream = $1 AND position < $2 ORDER BY version`, [
      stream,
      position,
    ]);
  }

  /** The streams that changed between two positions, and have this value in the data of one of their first events. */
  async streamsNaming(value: string, firstEvents: number, after: number, upTo: number): Promise<string[]> {
    const rows = await this.database.query<{ stream: string }[]>(
      `SELECT stream
         FROM (SELECT DISTINCT stream FROM events WHERE position > $3 AND position <= $4) AS changed,
              LATERAL (SELECT FROM events AS first
                        WHERE first.stream = changed.stream AND version <= $2
                          AND jsonb_path_exists(data, '$.* ? (@ == $value)', jsonb_build_object('value', $1::text))
                        LIMIT 1) AS naming`,
      [value, firstEvents, after, upTo],
    );
    return rows.map(({ stream }) => stream);
  }

  async head(): Promise<Head> {
    const [{ head }] = await this.database.query<[{ head: Head }]>(`SELECT ${HEAD_SQL} AS head`);
    return head;
  }

  /** Its head, and whether it has lost one that was read earlier. */
  async headSince({ position, hash }: Head): Promise<{ head: Head; isLost: boolean }> {
    const [row] = await this.database.query<[{ head: Head; isLost: boolean }]>(
      `SELECT ${HEAD_SQL} AS head, NOT ${hasHeadSql('$1', '$2')} AS "isLost"`,
      [position, hash],
    );
    return row;
  }

  async findKey(keyHash: string): Promise<KeyUse | undefined> {
    const [use] = await this.database.query<KeyUse[]>(
      `SELECT encode(fingerprint, 'hex') AS fingerprint, stream, version AS last, at, request_id AS "requestId",
              1 + coalesce((SELECT version FROM events AS earlier
                             WHERE earlier.stream = keyed.stream AND earlier.version < keyed.version
                               AND earlier.request_id IS DISTINCT FROM keyed.request_id
                             ORDER BY version DESC LIMIT 1), 0) AS first
         FROM events AS keyed
        WHERE key_hash = decode($1, 'hex')`,
      [keyHash],
    );
    return use;
  }

  /** In the order of the keys, with `null` for one that has not been used. */
  async streamsWithKeys(keyHashes: readonly (string | undefined)[]): Promise<(string | null)[]> {
    const rows = await this.database.query<{ stream: string | null }[]>(
      `SELECT (SELECT stream FROM events WHERE key_hash = decode(wanted, 'hex'))
         FROM unnest($1::text[]) WITH ORDINALITY AS given (wanted, index) ORDER BY index`,
      [keyHashes],
    );
    return rows.map(({ stream }) => stream);
  }

  /** Those of these streams that have an event. */
  async existing(streams: readonly string[]): Promise<Set<string>> {
    const rows = await this.database.query<{ stream: string }[]>(
      `SELECT stream FROM unnest($1::text[]) AS given (stream) WHERE ${versionSql('given.stream')} IS NOT NULL`,
      [streams],
    );
    return new Set(rows.map(({ stream }) => stream));
  }

  private async read<Event extends NewEvent>(sql: string, parameters: unknown[]): Promise<Recorded<Event>[]> {
    const rows = await this.database.query<(Recorded & { schemaVersion: number })[]>(sql, parameters);
    return rows.map((row) => this.aggregates.upcast<Event>(row));
  }
}
