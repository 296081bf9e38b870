import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { Cache, Feed } from '#event-store';
import { DAY_MS, startOf } from '../every-day.js';
import { noSums, type Sums } from '../game-counts.js';
import { ALL_BOARDS } from '../projection/history-rows.js';
import { clamp, type CountedGame, CountedGames } from './counted-games.js';
import { type Filter, filterParameters, IS_WANTED } from './result-filter.js';

/** In days and their openings: some 30 years of classic games, in about 10 MB. */
const CACHE_SIZE = 100_000;

const CALENDAR = `
  SELECT generation, position,
         (SELECT json_build_array(min(finished_at), max(finished_at)) FROM results WHERE ${IS_WANTED}) AS played,
         (SELECT coalesce(json_object_agg(day - date '1970-01-01', changed_at), '{}') FROM played_days
           WHERE board = coalesce($1, '${ALL_BOARDS}')
             AND ($2 IS NULL OR day >= ($2 AT TIME ZONE 'UTC')::date) AND ($3 IS NULL OR day <= ($3 AT TIME ZONE 'UTC')::date)) AS changes
    FROM live_rankings`;

/** On which days a filter has games, as of a position. */
export interface Calendar {
  readonly filter: Filter;
  readonly generation: number;
  readonly games: CountedGames;
  /** When the first and the last of them finished. */
  readonly played: readonly (string | null)[];
  /** For each such UTC day, by its number: the position of the last event that changed it. */
  readonly changes: Readonly<Partial<Record<number, number>>>;
}

export interface DayCount {
  readonly activePlayers: number;
  /** By the first column, which a game with no disc has not. */
  readonly byOpening: ReadonlyMap<number | null, Sums>;
}

const QUIET_DAY: DayCount = { activePlayers: 0, byOpening: new Map() };

/** Counts a day once, for all who ask, and again only after a result or a void has changed it. */
@Injectable()
export class DayCounts {
  private readonly cache: Cache<DayCount>;

  constructor(
    private readonly database: Database,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, {
      maxSize: CACHE_SIZE,
      sizeCalculation: ({ byOpening }) => 2 + byOpening.size,
    });
  }

  async calendar(filter: Filter): Promise<Calendar> {
    const [{ position, ...calendar }] = await this.database.query<
      [Omit<Calendar, 'filter' | 'games'> & { position: number }]
    >(CALENDAR, filterParameters(filter));
    return { filter, games: new CountedGames(this.database, filter, position), ...calendar };
  }

  /** The part of a local day that lies within the calendar's period. Ask for one day at a time, in order. */
  async read({ filter, generation, games, changes }: Calendar, day: number, tz: string): Promise<DayCount> {
    if (!(changes[day - 1] ?? changes[day] ?? changes[day + 1])) return QUIET_DAY;

    const [start, end] = clamp(startOf(day, tz), startOf(day + 1, tz), filter);
    // A day of 25 hours can touch three in UTC.
    const versions = [start, (start + end) / 2, end - 1].map((time) => changes[Math.floor(time / DAY_MS)]);
    if (!versions.some(Boolean)) return QUIET_DAY;

    const key = [generation, filter.board, start, end, versions].join();
    return this.cache.fetch(key, () => countDay(games.between(start, end)));
  }
}

async function countDay(slices: AsyncIterable<CountedGame[]>): Promise<DayCount> {
  const players = new Set<string>();
  const byOpening = new Map<number | null, Sums>();

  for await (const games of slices) {
    for (const [, playerId, opponentId, outcome, moves, opening] of games) {
      const sums = byOpening.get(opening) ?? noSums();
      sums[outcome]++;
      sums.moves += moves;
      byOpening.set(opening, sums);
      players.add(playerId).add(opponentId);
    }
  }
  return { activePlayers: players.size, byOpening };
}
