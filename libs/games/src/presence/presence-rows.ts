import { Injectable } from '@nestjs/common';
import { Database } from '#database';

/** A move may have to wait for one statement. */
const ROWS_AT_ONCE = 200;

// In one order, so that two nodes cannot deadlock. A sighting is not worth a wait for the disk.
const SAVE = `
  INSERT INTO presence
  SELECT id, at FROM unnest($1::uuid[], $2::timestamptz[]) AS seen (id, at), set_config('synchronous_commit', 'off', true)
   ORDER BY id
      ON CONFLICT (player_id) DO UPDATE SET seen_at = greatest(presence.seen_at, excluded.seen_at)`;

const WITH_GAMES = `
  SELECT DISTINCT id
    FROM (SELECT unnest(ARRAY[first_player, second_player]) AS id FROM games WHERE status IN ('waiting', 'playing')) AS seats
    JOIN unnest($1::uuid[]) AS asked (id) USING (id)`;

// A row in the future was written by a wrong clock, and would count as a sighting until then.
const PRUNE = `
  DELETE FROM presence WHERE player_id IN (
    SELECT player_id FROM presence
     WHERE seen_at > now() + interval '1 minute'
        OR seen_at < now() - interval '1 minute'
           AND player_id NOT IN (SELECT unnest(ARRAY[first_player, second_player]) FROM games
                                  WHERE status = 'playing' AND tournament_id IS NOT NULL)
       FOR UPDATE SKIP LOCKED)`;

export interface Sighting {
  readonly playerId: string;
  /** In epoch milliseconds. */
  readonly seenAt: number;
}

/** When each player was last seen, as far as the nodes have told each other. */
@Injectable()
export class PresenceRows {
  constructor(private readonly database: Database) {}

  async save(sightings: readonly Sighting[]): Promise<void> {
    for (let from = 0; from < sightings.length; from += ROWS_AT_ONCE) {
      const batch = sightings.slice(from, from + ROWS_AT_ONCE);
      await this.database.query(SAVE, [
        batch.map(({ playerId }) => playerId),
        batch.map(({ seenAt }) => new Date(seenAt).toISOString()),
      ]);
    }
  }

  async hasSince(playerId: string, since: number): Promise<boolean> {
    const rows = await this.database.query<unknown[]>(
      'SELECT FROM presence WHERE player_id = $1 AND seen_at >= $2',
      [playerId, new Date(since)],
    );
    return rows.length > 0;
  }

  /** Those of these players who have an unfinished game. */
  async withGames(playerIds: readonly string[]): Promise<string[]> {
    return (await this.database.query<{ id: string }[]>(WITH_GAMES, [playerIds])).map(({ id }) => id);
  }

  async remove(playerId: string): Promise<void> {
    await this.database.query('DELETE FROM presence WHERE player_id = $1', [playerId]);
  }

  /** Keeps only the last minute's, and those that may yet decide a no-show. */
  async prune(): Promise<void> {
    await this.database.query(PRUNE);
  }
}
