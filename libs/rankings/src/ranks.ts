import { giveWay } from '#event-store';

const SORTED_AT_ONCE = 2000;

/** Rows that follow each other in a ranking. `above` players have more than the first row's score, and `tied` just that. */
export interface Run<Row> {
  readonly above: number;
  readonly tied: number;
  readonly rows: readonly Row[];
}

/** The run may begin within a tie. Every later tie begins within the run. */
export function ranked<Row extends { score: number }>({
  above,
  tied,
  rows,
}: Run<Row>): { rank: number; row: Row }[] {
  const scores = rows.map(({ score }) => score);
  const tiedBeforeRun = tied - scores.filter((score) => score === scores[0]).length;
  let rank = above + 1;

  return rows.map((row, index) => {
    if (index > 0 && row.score !== scores[index - 1]) rank = above + tiedBeforeRun + index + 1;
    return { rank, row };
  });
}

/** Drops leading items, so that the one at `index` is in the middle of the page, or as near it as a full page allows. */
export function centredOn<Item>(index: number, items: readonly Item[], limit: number): Item[] {
  const start = index - Math.floor((limit - 1) / 2);
  return items.slice(Math.max(0, Math.min(start, items.length - limit)));
}

/** Cuts a run out of a whole table, which is sorted. */
export function runOf<Row extends { score: number }>(
  table: readonly Row[],
  start: number,
  length: number,
): Run<Row> {
  const rows = table.slice(start, start + length);
  const isTied = ({ score }: Row): boolean => score === rows[0]?.score;
  const above = table.findIndex(isTied);
  return { above, tied: table.findLastIndex(isTied) + 1 - above, rows };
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
