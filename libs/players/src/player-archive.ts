import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { hashToken, newToken } from '#access';
import type { Head, PlayerStatus } from '#contract';
import { Database } from '#database';
import { eventsSql, HEAD_SQL, LogReader, readPages } from '#event-store';
import { STATUS_AFTER } from './domain/account.js';
import { nameKey } from './domain/name.js';

const PAGE = 2000;

export interface StoredPlayer {
  readonly id: string;
  readonly status: PlayerStatus;
  readonly name: string | null;
  /** Kept, and not made again: another version of Unicode could make two names clash. */
  readonly nameKey: string | null;
  readonly tokenHash: string | null;
  readonly registeredAt: string;
  /** Only if they have one. */
  readonly reference?: string;
}

/** All that the log knows of a row. */
export type LoggedPlayer = Pick<StoredPlayer, 'id' | 'status' | 'registeredAt'>;

export interface StatusMismatch {
  readonly id: string;
  readonly stored: PlayerStatus | null;
  readonly logged: PlayerStatus | null;
}

/** The ids of the account into which it is merged. */
interface MergeMismatch {
  readonly id: string;
  readonly stored: string | null;
  readonly logged: string | null;
}

const EVENTS = eventsSql(`'player'`);

const FIELDS = `
  'id', id, 'status', status, 'name', name, 'nameKey', name_key, 'tokenHash', encode(token_hash, 'hex'),
  'registeredAt', to_char(registered_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

// The backup before an upgrade reads a table that may not have this column yet.
const REFERENCE = `to_jsonb(players) ->> 'reference'`;

const AS_JSON = `
  CASE WHEN ${REFERENCE} IS NULL THEN json_build_object(${FIELDS})
       ELSE json_build_object(${FIELDS}, 'reference', ${REFERENCE}) END`;

const READ_PAGE = `SELECT ${AS_JSON} AS player FROM players WHERE $1::uuid IS NULL OR id > $1 ORDER BY id LIMIT ${PAGE}`;

// One statement, so the head and the rows are of one instant.
const CHANGED_SINCE = `
  SELECT ${HEAD_SQL} AS head, coalesce(json_agg(${AS_JSON} ORDER BY id), '[]') AS changed
    FROM players WHERE id = ANY (ARRAY(SELECT id::uuid FROM ${EVENTS} AS event WHERE position > $1))`;

const RESTORE = `
  INSERT INTO players (id, status, name, name_key, token_hash, registered_at, reference, is_twin)
  SELECT id, status, name, "nameKey", decode("tokenHash", 'hex'), "registeredAt", reference,
         "nameKey" IS NOT NULL AND (
           row_number() OVER (PARTITION BY plain_key_of("nameKey") ORDER BY id) > 1
           OR (SELECT true FROM players WHERE plain_key = plain_key_of("nameKey") AND NOT is_twin) IS NOT NULL)
    FROM json_to_recordset($1)
      AS (id uuid, status text, name text, "nameKey" text, "tokenHash" text, "registeredAt" timestamptz, reference text)`;

const MISMATCHES = `
  SELECT coalesce(players.id::text, logged.id) AS id, players.status AS stored, logged.status AS logged
    FROM players
    FULL JOIN (SELECT DISTINCT ON (stream) id, $1::jsonb ->> type AS status
                 FROM ${EVENTS} AS event
                WHERE $1::jsonb ? type
                ORDER BY stream DESC, version DESC) AS logged ON logged.id = players.id::text
   WHERE players.status IS DISTINCT FROM logged.status
   ORDER BY 1 LIMIT $2`;

const MERGE_MISMATCHES = `
  SELECT players.id, merged_into AS stored, logged.survivor AS logged
    FROM players
    LEFT JOIN (SELECT DISTINCT ON (stream) id, (data ->> 'into')::uuid AS survivor
                 FROM ${EVENTS} AS event
                WHERE type IN ('PlayerMerged', 'PlayerUnmerged')
                ORDER BY stream DESC, version DESC) AS logged ON logged.id = players.id::text
   WHERE merged_into IS DISTINCT FROM logged.survivor
   ORDER BY 1 LIMIT $1`;

const RESTORE_MERGES = `
  UPDATE players SET merged_into = wrong.logged FROM (${MERGE_MISMATCHES}) AS wrong WHERE wrong.id = players.id`;

const BOT_MISMATCHES = `
  SELECT players.id, players.bot AS stored
    FROM players JOIN ${EVENTS} AS event ON event.id = players.id::text AND type = 'PlayerRegistered'
   WHERE players.bot <> data @> '{"bot": true}'
   ORDER BY 1 LIMIT $1`;

const RESTORE_BOTS = `
  UPDATE players SET bot = NOT wrong.stored FROM (${BOT_MISMATCHES}) AS wrong WHERE wrong.id = players.id`;

/** The whole `players` table, for those who back it up, restore it or check it. */
@Injectable()
export class PlayerArchive {
  constructor(
    private readonly database: Database,
    private readonly log: LogReader,
  ) {}

  /** Every player, exactly as of the head that comes with them. Each change to a row has an event that tells of it. */
  async snapshot(): Promise<{ head: Head; players: StoredPlayer[] }> {
    const start = await this.log.head();
    const players = new Map<string, StoredPlayer>();
    const pages = readPages<{ player: StoredPlayer }>(PAGE, (last) =>
      this.database.query(READ_PAGE, [last?.player.id]),
    );
    for await (const page of pages) for (const { player } of page) players.set(player.id, player);

    const [{ head, changed }] = await this.database.query<[{ head: Head; changed: StoredPlayer[] }]>(
      CHANGED_SINCE,
      [start.position],
    );
    for (const player of changed) players.set(player.id, player);
    return { head, players: [...players.values()] };
  }

  async isEmpty(transaction: EntityManager): Promise<boolean> {
    return (await transaction.query<unknown[]>('SELECT FROM players LIMIT 1')).length === 0;
  }

  /** Takes players as JSON. */
  async restore(players: readonly string[], transaction: EntityManager): Promise<void> {
    await transaction.query(RESTORE, [`[${players.join()}]`]);
  }

  /** For players whose rows are lost. Each gets a name made of their id, and a token that nobody is told. */
  async restorePlaceholders(players: readonly LoggedPlayer[], transaction: EntityManager): Promise<void> {
    const rows = players.map((player) => {
      const name = `Unknown ${player.id.slice(-12)}`;
      const secrets = { name, nameKey: nameKey(name), tokenHash: hashToken(newToken()) };
      return JSON.stringify({ ...player, ...(player.status !== 'erased' && secrets) });
    });
    await this.restore(rows, transaction);
  }

  /** From the log, since a player's line in an export does not repeat them. */
  async restoreMerges(transaction?: EntityManager): Promise<void> {
    await (transaction ?? this.database).query(RESTORE_MERGES, [null]);
  }

  mergeMismatches(limit?: number): Promise<MergeMismatch[]> {
    return this.database.query(MERGE_MISMATCHES, [limit]);
  }

  /** From the log too. */
  async restoreBots(transaction: EntityManager): Promise<void> {
    await transaction.query(RESTORE_BOTS, [null]);
  }

  botMismatches(limit?: number): Promise<{ id: string; stored: boolean }[]> {
    return this.database.query(BOT_MISMATCHES, [limit]);
  }

  /** Of a player whose registration the log has lost. */
  async deleteRow(id: string): Promise<void> {
    await this.database.query('DELETE FROM players WHERE id = $1', [id]);
  }

  /** Who exists, and in what state, is all that the log knows of a row. */
  mismatches(limit?: number): Promise<StatusMismatch[]> {
    return this.database.query(MISMATCHES, [JSON.stringify(STATUS_AFTER), limit]);
  }
}
