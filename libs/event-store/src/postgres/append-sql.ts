// The two statements that append. The functions which they call are in ./migrations/1798156827000-create-append.ts.

import type { InlineRow } from '../core/event-log.js';
import type { Head } from './chain.js';
import type { EncodedAppend } from './encode-append.js';

/** `all_or_nothing` has taken back the inline rows. The error's detail is a `BatchResult`. */
export const TAKEN_BACK = 'FF001';

/** The log no longer has the head that the node knew. */
export const HEAD_LOST = 'FF002';

export interface Statement {
  readonly sql: string;
  readonly parameters: unknown[];
}

export interface BatchResult {
  /** The position of the head that the batch found. */
  readonly after: number;
  /** The conditions that did not hold, each by the index of its append in the batch, and its own in that append. */
  readonly failed: readonly (readonly [append: number, condition: number])[];
  /** Of the events that were stored, one after another, in hex. */
  readonly hashes: string;
  /** The index of an inline row that was not written. */
  readonly refusedRow?: number | null;
}

export function appendBatch(batch: readonly EncodedAppend[], knownHead: Head): Statement {
  return {
    sql: 'SELECT append_batch($1, $2, $3, $4, $5) AS result',
    parameters: argumentsFor(batch, knownHead),
  };
}

/** The rows are counted, and so written, before the log's lock is taken, which rules out a deadlock. */
export function appendWithRows(
  append: EncodedAppend,
  rows: readonly InlineRow[],
  knownHead: Head,
): Statement {
  const parameters = argumentsFor([append], knownHead);
  const writes = rows.map((row, index) => {
    const taken = parameters.length;
    parameters.push(...row.parameters);
    return `row_${index} AS (${row.sql.replace(/\$(\d+)/g, (_, number: string) => `$${taken + Number(number)}`)})`;
  });
  const refusals = rows.map(
    ({ count = 1 }, index) =>
      `WHEN (SELECT count(*) FROM row_${index}) ${count === 'any' ? '< 0' : `<> ${count}`} THEN ${index}`,
  );
  const sql = `
    WITH ${writes.join()},
         written AS MATERIALIZED (SELECT CASE ${refusals.join(' ')} END AS refused_row)
    SELECT all_or_nothing(append_batch($1, $2, $3, $4, $5), refused_row) AS result FROM written`;
  return { sql, parameters };
}

function argumentsFor(batch: readonly EncodedAppend[], { position, hash }: Head): unknown[] {
  const lines = batch.flatMap((append) => append.lines);
  const owners = batch.flatMap((append, index) => append.lines.map(() => index));
  const conditions = batch.flatMap((encoded, append) =>
    encoded.conditions.map((condition, index) => ({ append, index, ...condition })),
  );
  return [lines.join('\n'), `{${owners.join()}}`, JSON.stringify(conditions), position, hash];
}
