import type { Database } from '#database';

const MOMENT = `
  SELECT generation, live.position AS reached, at, coalesce(change.position, 0) AS position,
         (SELECT count(*) FROM standing_rows WHERE generation = live.generation AND erased) AS erasures
    FROM live_rankings AS live
    LEFT JOIN LATERAL (SELECT position, at FROM history_rows WHERE generation = live.generation AND at < $1
                        ORDER BY at DESC, position DESC LIMIT 1) AS change ON true`;

/** A point in the log. What is read as of it stays the same, so it can be read in parts, and kept. */
export interface Moment {
  /** Of the last event that had changed a ranking, and its time. */
  readonly position: number;
  readonly at: Date | null;
  /** How far the projection is now. */
  readonly reached: number;
  readonly generation: number;
  /** How many players are erased by now. */
  readonly erasures: number;
}

/** Now, or just before a time. */
export async function readMoment(database: Database, before = 'infinity'): Promise<Moment> {
  const [moment] = await database.query<[Moment]>(MOMENT, [before]);
  return moment;
}
