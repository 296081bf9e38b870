import type { Outcome } from '#contract';
import type { Database } from '#database';
import { readInTurn } from '#event-store';
import type { Filter } from './result-filter.js';

/** A game has two rows. */
const ROWS_A_SLICE = 1500;

const IN_PERIOD = `($1::text IS NULL OR board = $1) AND finished_at >= $2`;

// A game counted at $4 if it is voided now and has changed an odd number of times since, or neither.
// OFFSET 0 keeps the planner on the index of time, even if it takes a new generation for empty.
const SLICE = `
  WITH cut AS (
    SELECT finished_at FROM result_rows WHERE ${IN_PERIOD} AND finished_at > $2 AND finished_at < $3
     ORDER BY finished_at OFFSET ${ROWS_A_SLICE} LIMIT 1
  )
  SELECT (TABLE cut) AS next,
         coalesce(json_agg(json_build_array(position, player_id, opponent_id, outcome, moves, opening, board,
                                            (date_part('epoch', finished_at) * 1000)::bigint)), '[]') AS games
    FROM (SELECT * FROM result_rows WHERE ${IN_PERIOD} AND finished_at < coalesce((TABLE cut), $3) AND is_first OFFSET 0) AS slice
   WHERE generation = (SELECT generation FROM live_rankings) AND position <= $4
     AND voided = (toggled_at IS NOT NULL AND (SELECT count(*) % 2 = 1 FROM unnest(toggled_at) AS at WHERE at > $4))`;

/** From the side of the player who began it. */
export type CountedGame = readonly [
  position: number,
  playerId: string,
  opponentId: string,
  outcome: Outcome,
  moves: number,
  opening: number | null,
  board: string,
  finishedAt: number,
];

export const FOR_OPPONENT: Record<Outcome, Outcome> = { win: 'loss', draw: 'draw', loss: 'win' };

/** The games that counted at a position, read a slice of time after another, so that no query holds up a move. */
export class CountedGames {
  /** The last one read. It may reach into what is asked for next. */
  private slice = { start: 0, end: 0, games: [] as CountedGame[] };

  constructor(
    private readonly database: Database,
    private readonly filter: Filter,
    private readonly position: number,
  ) {}

  all(): AsyncGenerator<CountedGame[]> {
    return this.between(-Infinity, Infinity);
  }

  async *between(from: number, to: number): AsyncGenerator<CountedGame[]> {
    const [start, end] = clamp(from, to, this.filter);
    for (let at = start; at < end; at = this.slice.end) {
      if (at < this.slice.start || at >= this.slice.end) await this.read(at);
      yield this.slice.games.filter(({ 7: finishedAt }) => finishedAt >= at && finishedAt < end);
    }
  }

  private async read(start: number): Promise<void> {
    const { board, to = 'infinity' } = this.filter;
    const parameters = [
      board,
      start === -Infinity ? '-infinity' : new Date(start).toISOString(),
      to,
      this.position,
    ];
    const [{ games, next }] = await readInTurn(() =>
      this.database.query<[{ games: CountedGame[]; next: Date | null }]>(SLICE, parameters),
    );
    this.slice = { start, end: next?.getTime() ?? Infinity, games };
  }
}

/** The part of a span, in epoch milliseconds, that lies within a filter's period. */
export function clamp(start: number, end: number, { from, to }: Filter): [number, number] {
  return [from ? Math.max(start, Date.parse(from)) : start, to ? Math.min(end, Date.parse(to)) : end];
}
