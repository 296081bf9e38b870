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
