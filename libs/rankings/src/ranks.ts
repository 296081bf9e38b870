import { giveWay } from '#event-store';
import { firstIndex } from './fold/game.js';

const SORTED_AT_ONCE = 2000;

/** A player in a ranking, with the figure by which it is sorted. */
export interface Scored {
  readonly id: string;
  readonly score: number;
}

/** Which part of a ranking: what follows a player with that score, or else what surrounds a player, or else the top. */
export interface Window {
  readonly limit: number;
  readonly after?: Scored;
  readonly centre?: string;
}

export function byRank(a: Scored, b: Scored): number {
  return b.score - a.score || Number(a.id > b.id) - Number(a.id < b.id);
}

/** The rows of a window, and one more. A centre is in its middle, or as near it as a full page allows. */
export function excerptOf<Row extends Scored>(
  table: readonly Row[],
  { limit, after, centre }: Window,
): (Row & { rank: number })[] {
  const first = (passes: (row: Row) => boolean): number =>
    firstIndex(table.length, (index) => passes(table[index] as Row));
  let start = after ? first((row) => byRank(row, after) > 0) : 0;
  if (centre) {
    const middle = table.findIndex(({ id }) => id === centre);
    if (middle < 0) return [];
    start = Math.max(0, Math.min(middle - Math.floor((limit - 1) / 2), table.length - limit));
  }
  return table
    .slice(start, start + limit + 1)
    .map((row) => ({ rank: 1 + first(({ score }) => score <= row.score), ...row }));
}

/** A merge sort that lets other work in. `sort` joins two sorted halves in one pass. */
export async function sortInTurns<Item>(
  items: readonly Item[],
  compare: (a: Item, b: Item) => number,
): Promise<Item[]> {
  await giveWay();
  if (items.length <= SORTED_AT_ONCE) return items.toSorted(compare);
  const middle = Math.floor(items.length / 2);
  const lower = await sortInTurns(items.slice(0, middle), compare);
  return lower.concat(await sortInTurns(items.slice(middle), compare)).sort(compare);
}
