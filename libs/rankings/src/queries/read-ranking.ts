import type { EntityManager } from 'typeorm';
import type { Ranking, RankingSort, ResultFilter } from '#contract';
import { cursorAt, InvalidRequest, readCursor, toPage } from '#http';
import { figuresView, type StoredFigures } from '../figures.js';
import { rankingSql } from './ranking-sql.js';
import { filterParameters } from './result-filter.js';

interface Wanted extends ResultFilter {
  readonly sort?: RankingSort;
  readonly limit: number;
  readonly cursor?: string;
  /** The id of the player for the middle of the page, if there is no cursor. */
  readonly centre?: string;
}

interface Row extends StoredFigures {
  readonly id: string;
  readonly name: string | null;
  readonly score: number;
}

/** A run of the ranking. `above` players have more than its first row's score, and `tied` have just that. */
interface Run {
  readonly total: number;
  readonly above: number;
  readonly tied: number;
  readonly rows: readonly Row[];
}

export async function readRanking(wanted: Wanted, manager: EntityManager): Promise<Ranking> {
  const { sort = 'points', limit, cursor } = wanted;
  if (cursor?.startsWith(`${sort}_`) === false)
    throw InvalidRequest.of('cursor', 'must come with the sort that it was made for');
  const after = cursor === undefined ? undefined : readCursor(cursor.slice(sort.length + 1));
  const centre = after ? undefined : wanted.centre;
  const filter = filterParameters(wanted);

  const [run] = await manager.query<[Run]>(
    rankingSql(sort, filter.some(Boolean), after ? 'after' : centre ? 'around' : 'top'),
    [...filter, limit, after?.id ?? centre, after?.number],
  );

  const rows = ranked(run);
  const page = toPage(
    centre ? centredOn(centre, rows, limit) : rows,
    limit,
    ({ row }) => `${sort}_${cursorAt(row.score, row.id)}`,
  );
  const items = page.items.map(({ rank, row }) => ({
    rank,
    player: { id: row.id, name: row.name },
    ...figuresView(row),
  }));
  return { items, next: page.next, total: run.total };
}

/** The run may begin within a tie. Every later tie begins within the run. */
function ranked({ above, tied, rows }: Run): { rank: number; row: Row }[] {
  const tiedBeforeRun = tied - rows.filter(({ score }) => score === rows[0]?.score).length;
  let rank = above + 1;
  return rows.map((row, index) => {
    if (index > 0 && row.score !== rows[index - 1]?.score) rank = above + tiedBeforeRun + index + 1;
    return { rank, row };
  });
}

/** Drops leading rows, so that the player is in the middle of the page, or as near it as a full page allows. */
function centredOn<Item extends { row: Row }>(playerId: string, items: Item[], limit: number): Item[] {
  const centred = items.findIndex(({ row }) => row.id === playerId) - Math.floor((limit - 1) / 2);
  return items.slice(Math.max(0, Math.min(centred, items.length - limit)));
}
