import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Database } from '#database';
import type { StoredEvent } from '../core/events.js';

const FIELDS = [
  'position',
  'stream',
  'version',
  'type',
  'schemaVersion',
  'data',
  'at',
  'actor',
  'requestId',
  'keyHash',
  'fingerprint',
  'hash',
] as const;

// Each parameter is one field, with a line for each event, which Postgres reads in half the time of JSON. An empty line is NULL.
const LOAD = `
  INSERT INTO events (position, stream, version, type, schema_version, data, at, actor, request_id,
                      key_hash, fingerprint, hash)
  SELECT position::bigint, stream, version::integer, type, "schemaVersion"::smallint, data::jsonb, at::timestamptz, actor,
         "requestId"::uuid, decode("keyHash", 'hex'), decode(fingerprint, 'hex'), decode(hash, 'hex')
    FROM (SELECT ${FIELDS.map((field, index) => `string_to_table($${index + 1}, chr(10), '') AS "${field}"`).join()}) AS given`;

const SEARCH_INDEXES = `
  SELECT 'DROP INDEX ' || indexrelid::regclass AS drop, pg_get_indexdef(indexrelid) AS create
    FROM pg_index WHERE indrelid = 'events'::regclass AND NOT indisunique`;

/** Fills an empty log with the events of an export, within one transaction. */
@Injectable()
export class LogLoader {
  constructor(private readonly database: Database) {}

  /** Keeps every other writer out until the transaction ends. Resolves with whether the log is empty. */
  async lock(transaction: EntityManager): Promise<boolean> {
    await transaction.query(`SELECT pg_advisory_xact_lock(x'666f7572'::integer, 1)`);
    return (await transaction.query<unknown[]>('SELECT FROM events LIMIT 1')).length === 0;
  }

  /**
   * An index is built in half the time that it takes to keep up. Not on a server, where that would lock out other nodes'
   * reads, and one statement over a long log would time out.
   */
  async indexingAfter<Result>(work: () => Promise<Result>, transaction: EntityManager): Promise<Result> {
    if (this.database.isShared) return work();

    const indexes = await transaction.query<{ drop: string; create: string }[]>(SEARCH_INDEXES);
    for (const { drop } of indexes) await transaction.query(drop);
    const result = await work();
    for (const { create } of indexes) await transaction.query(create);
    return result;
  }

  /** The caller has checked their positions and hashes, and that no text outside `data` is empty or has a line break. */
  async load(events: readonly StoredEvent[], transaction: EntityManager): Promise<void> {
    const linesOf = (field: (typeof FIELDS)[number]): string =>
      events.map((event) => (field === 'data' ? JSON.stringify(event.data) : event[field])).join('\n');
    await transaction.query(LOAD, FIELDS.map(linesOf));
  }
}
