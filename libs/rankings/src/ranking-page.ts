import type { Ranking, RankingSort } from '#contract';
import { cursorAt, InvalidRequest, readCursor, toPage } from '#http';
import { figuresView } from './figures.js';
import { centredOn, ranked, type Run, runOf } from './ranks.js';
import { byRank, type Entry } from './entry.js';

/** Which part of a ranking: what follows a player with that score, or else what surrounds a player, or else the top. */
export interface Window {
  readonly sort: RankingSort;
  readonly limit: number;
  readonly after?: Pick<Entry, 'score' | 'id'>;
  readonly centre?: string;
}

/** The rows of a window and one more. Around a player, it has up to a page of rows on either side. */
export interface Excerpt<Row extends Entry = NamedEntry> extends Run<Row> {
  readonly total: number;
}

interface NamedEntry extends Entry {
  readonly name: string | null;
  readonly suspended: boolean;
}

export function readAfter(cursor: string, sort: RankingSort): Window['after'] {
  if (!cursor.startsWith(`${sort}_`))
    throw InvalidRequest.of('cursor', 'must come with the sort that it was made for');
  const { number: score, id } = readCursor(cursor.slice(sort.length + 1));
  return { score, id };
}

export function excerptOf(table: readonly Entry[], { limit, after, centre }: Window): Excerpt<Entry> {
  const first = table.findIndex((entry) =>
    after ? byRank(entry, after) > 0 : !centre || entry.id === centre,
  );
  const above = centre ? Math.min(first, limit - 1) : 0;
  const run = first < 0 ? { above: 0, tied: 0, rows: [] } : runOf(table, first - above, above + limit + 1);
  return { ...run, total: table.length };
}

export function pageOf(excerpt: Excerpt, { sort, limit, centre }: Window): Ranking {
  const rows = ranked(excerpt);
  const fromStart = centre
    ? centredOn(
        rows.findIndex(({ row }) => row.id === centre),
        rows,
        limit,
      )
    : rows;
  const page = toPage(fromStart, limit, ({ row }) => `${sort}_${cursorAt(row.score, row.id)}`);

  const items = page.items.map(({ rank, row }) => ({
    rank,
    player: { id: row.id, name: row.name },
    ...figuresView(row),
    ...(row.suspended && { suspended: true }),
  }));
  return { items, next: page.next, total: excerpt.total };
}
