import type { Database } from '#database';

const LIVE = `SELECT count(*)::float8 AS live FROM games WHERE status = 'playing'`;

const TOTALS = `
  SELECT (SELECT count(*) FROM games WHERE status = 'finished')::float8 AS finished,
         count(*) FILTER (WHERE NOT bot)::float8 AS people, count(*) FILTER (WHERE bot)::float8 AS bots
    FROM players
   WHERE status <> 'erased' AND merged_into IS NULL`;

const KEPT_FOR_COST = 100;
const LONGEST_KEPT_MS = 60_000;

interface Totals {
  readonly finished: number;
  readonly people: number;
  readonly bots: number;
}

/** The whole club's, from the database, so that every node says the same, also after a restart. */
export class ClubCounts {
  private kept?: { totals: Totals; until: number };

  constructor(private readonly database: Database) {}

  async read(): Promise<Totals & { live: number }> {
    const [{ live }] = await this.database.query<[{ live: number }]>(LIVE);
    return { live, ...(await this.totals()) };
  }

  /** Their cost grows with the club, so they are kept for a hundred times as long as they took. */
  private async totals(): Promise<Totals> {
    const begunAt = performance.now();
    if (this.kept && begunAt < this.kept.until) return this.kept.totals;

    const [totals] = await this.database.query<[Totals]>(TOTALS);
    const keptMs = Math.min(KEPT_FOR_COST * (performance.now() - begunAt), LONGEST_KEPT_MS);
    this.kept = { totals, until: begunAt + keptMs };
    return totals;
  }
}
