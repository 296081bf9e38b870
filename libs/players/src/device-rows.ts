import { Injectable } from '@nestjs/common';
import { SHARED_IDLE_MINUTES } from '#contract';
import { Database } from '#database';
import { Cache, Feed, type InlineRow } from '#event-store';

/** A use this soon after the last is not written down. */
const NOTED_EVERY_MS = 10_000;

const NEXT_LAPSE = `now() + interval '${SHARED_IDLE_MINUTES} minutes'`;

// A row may be left from an event that the log has lost.
const ADD = `
  INSERT INTO devices VALUES ($1, $2, $3, CASE WHEN $4 THEN ${NEXT_LAPSE} END)
  ON CONFLICT (player_id, token_id) DO UPDATE SET name = excluded.name, lapses_at = excluded.lapses_at
  RETURNING token_id`;

const REMOVE =
  'DELETE FROM devices WHERE player_id = $1 AND coalesce(token_id = $2, true) RETURNING token_id';

const USE = `
  WITH used AS (
    UPDATE devices SET lapses_at = ${NEXT_LAPSE} WHERE player_id = $1 AND token_id = $2 AND lapses_at > now() RETURNING 1
  )
  TABLE used`;

const LAPSED = `
  SELECT player_id || ' ' || token_id AS id FROM devices
   WHERE lapses_at <= now() AND player_id || ' ' || token_id <> ALL ($1) LIMIT $2`;

interface DeviceRow {
  readonly tokenId: number;
  readonly name: string | null;
  /** Whether it is shared, and has not lapsed. */
  readonly isInUse: boolean;
}

/**
 * What the log does not hold of a token: the browser to which it was issued, and when a shared one lapses. An export
 * has none of it, and a shared token with no row has lapsed.
 */
@Injectable()
export class DeviceRows {
  private readonly recentUses: Cache<string>;

  constructor(
    private readonly database: Database,
    feed: Feed,
  ) {
    this.recentUses = new Cache(feed, { max: 10_000, ttl: NOTED_EVERY_MS });
  }

  add(playerId: string, tokenId: number, name: string | undefined, isShared = false): InlineRow[] {
    return name || isShared
      ? [{ table: 'devices', sql: ADD, parameters: [playerId, tokenId, name, isShared] }]
      : [];
  }

  /** Of one token, or else of all. */
  remove(playerId: string, tokenId?: number): InlineRow {
    return { table: 'devices', sql: REMOVE, parameters: [playerId, tokenId], count: 'any' };
  }

  /** Puts off a shared token's lapse, unless it is too late for that. */
  async use(playerId: string, tokenId: number): Promise<boolean> {
    const noted = await this.recentUses.fetch(`${playerId} ${tokenId}`, async () => {
      const rows = await this.database.query<unknown[]>(USE, [playerId, tokenId]);
      return rows.length > 0 ? 'noted' : undefined;
    });
    return noted !== undefined;
  }

  async of(playerId: string): Promise<Map<number, DeviceRow>> {
    const rows = await this.database.query<DeviceRow[]>(
      `SELECT token_id AS "tokenId", name, coalesce(lapses_at > now(), false) AS "isInUse" FROM devices WHERE player_id = $1`,
      [playerId],
    );
    return new Map(rows.map((row) => [row.tokenId, row]));
  }

  /** Each as a player's id, a space and a token's id. */
  async lapsed(except: readonly string[], limit: number): Promise<string[]> {
    return (await this.database.query<{ id: string }[]>(LAPSED, [except, limit])).map(({ id }) => id);
  }

  async forgetLapsed(playerId: string, tokenId: number): Promise<void> {
    await this.database.query(
      'DELETE FROM devices WHERE player_id = $1 AND token_id = $2 AND lapses_at <= now()',
      [playerId, tokenId],
    );
  }
}
