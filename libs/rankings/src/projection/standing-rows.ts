import type { EntityManager } from 'typeorm';
import { RANKING_SORTS, type RankingSort } from '#contract';
import { NEWCOMER, scoreOf, type Standing, tenths } from '../standing.js';

/** The coarser of the two counts in `score_rows` is by 2^7 scores. */
export const COARSE = 7;

const LOAD = `
  SELECT player_id AS "playerId", erased, suspended,
         points, wins, draws, losses, streak, best_streak AS "bestStreak", rating, deviation, volatility
    FROM unnest($2::uuid[]) AS wanted (id),
         LATERAL (SELECT * FROM standing_rows WHERE generation = $1 AND player_id = wanted.id LIMIT 1) AS found`;

const SAVE = `
  INSERT INTO standing_rows (generation, player_id, erased, suspended, ranked, points, wins, draws, losses, streak, best_streak,
                             rating, deviation, volatility, rating_tenths)
  SELECT $1, * FROM json_to_recordset($2)
      AS ("playerId" uuid, erased boolean, suspended boolean, ranked boolean, points integer, wins integer, draws integer, losses integer,
          streak integer, "bestStreak" integer, rating float8, deviation float8, volatility float8, tenths integer)
      ON CONFLICT (generation, player_id) DO UPDATE
     SET erased = excluded.erased, ranked = excluded.ranked, points = excluded.points, wins = excluded.wins,
         draws = excluded.draws, losses = excluded.losses, streak = excluded.streak, best_streak = excluded.best_streak,
         rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
         rating_tenths = excluded.rating_tenths, suspended = excluded.suspended`;

const COUNT = `
  WITH counted AS (
    INSERT INTO score_rows AS stored (generation, sort, shift, bucket, players)
    SELECT $1, sort, shift, score >> shift, sum(change)
      FROM json_to_recordset($2) AS (sort text, score integer, change integer), unnest(ARRAY[0, ${COARSE}]) AS shift
     GROUP BY 2, 3, 4 HAVING sum(change) <> 0
        ON CONFLICT (generation, sort, shift, bucket) DO UPDATE SET players = stored.players + excluded.players
    RETURNING ctid, players
  )
  SELECT ctid FROM counted WHERE players = 0`;

export interface Row extends Standing {
  readonly playerId: string;
  readonly erased: boolean;
  readonly suspended: boolean;
}

/** Some players' rows, changed in memory. Saving them keeps the counts by score in step. */
export class StandingRows {
  private readonly loaded = new Map<string, Row>();
  private readonly changed = new Map<string, Row>();

  constructor(
    private readonly generation: number,
    private readonly transaction: EntityManager,
  ) {}

  async load(playerIds: readonly string[]): Promise<void> {
    const rows = await this.transaction.query<Row[]>(LOAD, [this.generation, [...new Set(playerIds)]]);
    for (const row of rows) this.loaded.set(row.playerId, row);
  }

  of(playerId: string): Row {
    return (
      this.changed.get(playerId) ??
      this.loaded.get(playerId) ?? { playerId, erased: false, suspended: false, ...NEWCOMER }
    );
  }

  change(playerId: string, changes: Standing | { erased: true } | { suspended: boolean }): Row {
    const row = { ...this.of(playerId), ...changes };
    this.changed.set(playerId, row);
    return row;
  }

  async save(): Promise<void> {
    const rows = [...this.changed.values()];
    const stored = rows.map((row) => ({ ranked: isRanked(row), tenths: tenths(row.rating), ...row }));
    await this.transaction.query(SAVE, [this.generation, JSON.stringify(stored)]);

    const changes = rows.flatMap((row) => [...counts(this.loaded.get(row.playerId), -1), ...counts(row, 1)]);
    const emptied = await this.transaction.query<{ ctid: string }[]>(COUNT, [
      this.generation,
      JSON.stringify(changes),
    ]);
    // Left there, they would show where a batch happened to end.
    if (emptied.length > 0)
      await this.transaction.query('DELETE FROM score_rows WHERE ctid = ANY ($1::tid[])', [
        emptied.map(({ ctid }) => ctid),
      ]);
  }
}

function isRanked({ erased, wins, draws, losses }: Row): boolean {
  return !erased && wins + draws + losses > 0;
}

function counts(
  row: Row | undefined,
  change: number,
): { sort: RankingSort; score: number; change: number }[] {
  return row && isRanked(row)
    ? RANKING_SORTS.map((sort) => ({ sort, score: scoreOf(row, sort), change }))
    : [];
}
