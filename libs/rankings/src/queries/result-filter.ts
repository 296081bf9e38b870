/** `from` and `to` are ISO times in UTC. */
export interface Filter {
  readonly board?: string;
  readonly from?: string;
  readonly to?: string;
}

/** Picks from `results`, with `filterParameters` as the first three parameters. */
export const IS_WANTED = `
  ($1::text IS NULL OR board = $1)
  AND ($2::timestamptz IS NULL OR finished_at >= $2) AND ($3::timestamptz IS NULL OR finished_at < $3)`;

export function filterParameters({ board, from, to }: Filter): (string | undefined)[] {
  return [board, from, to];
}

/** Of rows of `results`. */
export const TALLY = `
  count(*) FILTER (WHERE outcome = 'win') AS wins,
  count(*) FILTER (WHERE outcome = 'draw') AS draws,
  count(*) FILTER (WHERE outcome = 'loss') AS losses`;
