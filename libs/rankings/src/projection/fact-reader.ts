import type { Outcome } from '#contract';
import type { Database } from '#database';
import type { Fact } from '../fold/history.js';

export const PAGE = 1000;

const epoch = (column: string): string => `(date_part('epoch', ${column}) * 1000)::bigint`;

/** Whether the live rows have the fact at `position` and `at`. After a failover, another may have its position. */
export function hasFactSql(position: string, at: string): string {
  return `(${position}::bigint = 0 OR EXISTS (
    SELECT FROM ranking_rows WHERE generation = live.generation AND position = ${position} AND ${epoch('at')} = ${at}))`;
}

// Compared as a row: asked for one generation, the planner takes a new one for small, and sorts all of it for each page.
const FACTS = `
  SELECT generation, position AS reached, ${hasFactSql('$1', '$2')} AS "isSameLog",
         (SELECT coalesce(json_agg(json_build_array(position, ${epoch('at')}, kind, player_id, other_id, place, result,
                                                    ${epoch('played_at')}, outcome, board, moves, opening, bots)), '[]')
            FROM (SELECT * FROM ranking_rows WHERE (generation, position) > (live.generation, $1)
                   ORDER BY generation, position LIMIT ${PAGE}) AS page
           WHERE generation = live.generation) AS rows
    FROM live_rankings AS live`;

const GAME_IDS = `
  SELECT wanted.position, (SELECT game_id FROM ranking_rows WHERE generation = live.generation AND position = wanted.position) AS id
    FROM live_rankings AS live, unnest($1::bigint[]) AS wanted (position)`;

type Row = [
  position: number,
  at: number,
  kind: Fact['kind'],
  player: string,
  other: string,
  place: number,
  result: number,
  playedAt: number,
  outcome: Outcome,
  board: string,
  moves: number | null,
  opening: number | null,
  bots: true | null,
];

export interface FactPage {
  readonly generation: number;
  /** How far the projection is. */
  readonly reached: number;
  /** Whether these rows still have the fact after which they were read. */
  readonly isSameLog: boolean;
  readonly facts: readonly Fact[];
}

/** Reads the projection's rows. */
export class FactReader {
  /** One copy of each id and board, for all the games that name it. */
  private readonly texts = new Map<string, string>();

  constructor(private readonly database: Database) {}

  async after(last: Pick<Fact, 'position' | 'at'> = { position: 0, at: 0 }): Promise<FactPage> {
    const [{ rows, ...page }] = await this.database.query<[Omit<FactPage, 'facts'> & { rows: Row[] }]>(
      FACTS,
      [last.position, last.at],
    );
    return { ...page, facts: rows.map((row) => this.factOf(row)) };
  }

  /** By the positions of their results. */
  async gameIds(positions: readonly number[]): Promise<Map<number, string>> {
    const rows = await this.database.query<{ position: number; id: string }[]>(GAME_IDS, [positions]);
    return new Map(rows.map(({ position, id }) => [position, id]));
  }

  private factOf([
    position,
    at,
    kind,
    player,
    other,
    place,
    result,
    playedAt,
    outcome,
    board,
    moves,
    opening,
    bots,
  ]: Row): Fact {
    if (kind === 'void' || kind === 'unvoid' || kind === 'unrated') return { position, at, kind, result };
    if (kind === 'merge') return { position, at, kind, player, into: other };
    if (kind !== 'result') return { position, at, kind, player };

    const [first, second] = [this.share(player), this.share(other)];
    const game = {
      position,
      playedAt,
      place,
      first,
      second,
      outcome,
      board: this.share(board),
      moves,
      opening,
      bots: bots ?? false,
    };
    return { position, at, kind, game, result };
  }

  private share(text: string): string {
    const known = this.texts.get(text);
    if (known === undefined) this.texts.set(text, text);
    return known ?? text;
  }
}
