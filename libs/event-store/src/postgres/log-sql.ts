// What other libraries may ask of the log within a statement of their own. Each argument is SQL.

/** As JSON, or `NULL` while the log is empty. */
export const HEAD_SQL = `
  (SELECT json_build_object('position', position, 'hash', encode(hash, 'hex')) FROM events ORDER BY position DESC LIMIT 1)`;

export const HEAD_POSITION_SQL = '(SELECT coalesce(max(position), 0) FROM events)';

/** Whether the log still has a head that was read earlier. */
export function hasHeadSql(position: string, hash: string): string {
  return `(${position}::bigint = 0 OR EXISTS (SELECT FROM events WHERE position = ${position} AND hash = decode(${hash}, 'hex')))`;
}

export function versionSql(stream: string): string {
  return `(SELECT max(version) FROM events WHERE stream = ${stream})`;
}

/** A table of the events of one category, each with the `id` of its stream. */
export function eventsSql(category: string): string {
  return `
    (SELECT position, stream, substr(stream, length(${category}) + 2) AS id, version, type
       FROM events WHERE starts_with(stream, ${category} || '-'))`;
}
