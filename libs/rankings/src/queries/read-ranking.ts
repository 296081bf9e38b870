import type { EntityManager } from 'typeorm';
import type { Ranking, RankingSort, ResultFilter } from '#contract';
import { cursorAt, InvalidRequest, readCursor, toPage } from '#http';
import { figuresView, type StoredFigures } from '../figures.js';
import { centredOn, ranked, type Run } from '../ranks.js';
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

export async function readRanking(wanted: Wanted, manager: EntityManager): Promise<Ranking> {
  const { sort = 'points', limit, cursor } = wanted;
  if (cursor?.startsWith(`${sort}_`) === false)
    throw InvalidRequest.of('cursor', 'must come with the sort that it was made for');
  const after = cursor === undefined ? undefined : readCursor(cursor.slice(sort.length + 1));
  const centre = after ? undefined : wanted.centre;
  const filter = filterParameters(wanted);

  const [run] = await manager.query<[Run<Row> & { total: number }]>(
    rankingSql(sort, filter.some(Boolean), after ? 'after' : centre ? 'around' : 'top'),
    [...filter, limit, after?.id ?? centre, after?.number],
  );

  const rows = ranked(run);
  const page = toPage(
    centre
      ? centredOn(
          rows.findIndex(({ row }) => row.id === centre),
          rows,
          limit,
        )
      : rows,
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
