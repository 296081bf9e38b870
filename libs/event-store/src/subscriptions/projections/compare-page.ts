import type { EntityManager } from 'typeorm';
import { DamagedData } from '#database';

const PAGE = 2000;

export interface Difference {
  readonly table: string;
  readonly key: Readonly<Record<string, string>>;
  /** `null` where that side has no such row. */
  readonly live: Readonly<Record<string, unknown>> | null;
  readonly fresh: Readonly<Record<string, unknown>> | null;
}

export interface ComparedPage {
  readonly rows: number;
  readonly differences: readonly Difference[];
  /** The last key, unless the table has ended. */
  readonly next?: readonly string[];
}

interface Comparison {
  readonly table: string;
  readonly keyColumns: readonly string[];
  readonly generations: readonly [live: number, fresh: number];
  readonly after?: readonly string[];
}

/** Compares the next rows of two generations. The first keys of both pages together are complete on either side. */
export async function comparePage(
  { table, keyColumns, generations, after = [] }: Comparison,
  transaction: EntityManager,
): Promise<ComparedPage> {
  const key = keyColumns.join(', ');
  const isAfter =
    after.length > 0 ? `(${key}) > (${after.map((_, index) => `$${index + 3}`).join(', ')})` : 'true';
  const pageOf = (generation: string): string => `
    SELECT ${key}, to_jsonb(stored) - 'generation' AS row, generation <> ${generation} AS is_stray
      FROM ${table} AS stored
     WHERE generation = ${generation} AND ${isAfter} ORDER BY ${key} LIMIT ${PAGE}`;

  // The statistics know nothing of a new generation, and would have each page sort the whole of it.
  await transaction.query('SET LOCAL enable_sort = off; SET LOCAL jit = off');
  const rows = await transaction.query<
    { key: string[]; sides: [Difference['live'], Difference['fresh']] | null; isStray: boolean | null }[]
  >(
    `SELECT json_build_array(${keyColumns.map((column) => `${column}::text`).join(', ')}) AS key,
            CASE WHEN live.row IS DISTINCT FROM fresh.row THEN json_build_array(live.row, fresh.row) END AS sides,
            live.is_stray OR fresh.is_stray AS "isStray"
       FROM (${pageOf('$1')}) AS live FULL JOIN (${pageOf('$2')}) AS fresh USING (${key})
      ORDER BY ${key} LIMIT ${PAGE}`,
    [...generations, ...after],
  );
  // Postgres fills a page of zeros again, and trusts the index. So the entries of lost rows can lead to their fresh copies.
  if (rows.some(({ isStray }) => isStray))
    throw new DamagedData(`the ${table} table has lost rows that its index lists`);

  const named = (values: string[]): Difference['key'] =>
    Object.fromEntries(keyColumns.map((column, index) => [column, String(values[index])]));
  return {
    rows: rows.length,
    differences: rows.flatMap(({ key, sides }) =>
      sides ? { table, key: named(key), live: sides[0], fresh: sides[1] } : [],
    ),
    next: rows[PAGE - 1]?.key,
  };
}
