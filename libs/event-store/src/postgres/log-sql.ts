// What other libraries may ask of the log within a statement of their own. Each argument is SQL.

/** As JSON. */
export const HEAD_SQL = `
  coalesce((SELECT json_build_object('position', position, 'hash', encode(hash, 'hex')) FROM events ORDER BY position DESC LIMIT 1),
           json_build_object('position', 0, 'hash', repeat('0', 64)))`;

export const HEAD_POSITION_SQL = '(SELECT coalesce(max(position), 0) FROM events)';

export function hashAtSql(position: string): string {
  return `(SELECT hash FROM events WHERE position = ${position})`;
}

/** Whether the log still has a head that was read earlier. */
export function hasHeadSql(position: string, hash: string): string {
  return `(${position}::bigint = 0 OR (SELECT true FROM events WHERE position = ${position} AND hash = decode(${hash}, 'hex')) IS NOT NULL)`;
}

/** How much of the log, up to a position, it had at a time. Any event after that may have taken a lost one's place. */
export function positionAtSql(time: string, upTo: string): string {
  return `coalesce((SELECT min(position) - 1 FROM events WHERE position <= ${upTo} AND at > ${time}), least(${upTo}, ${HEAD_POSITION_SQL}))`;
}

export function versionSql(stream: string): string {
  return `(SELECT max(version) FROM events WHERE stream = ${stream})`;
}

/** A table of the events of one category, each with the `id` of its stream. */
export function eventsSql(category: string): string {
  return `
    (SELECT position, stream, substr(stream, length(${category}) + 2) AS id, version, type, data
       FROM events WHERE starts_with(stream, ${category} || '-'))`;
}
