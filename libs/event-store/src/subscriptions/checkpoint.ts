import type { Head } from '../postgres/chain.js';
import { hashAtSql, hasHeadSql, HEAD_SQL } from '../postgres/log-sql.js';

/** Where a subscriber stands, and where the log does, as of one instant. */
export interface Checkpoint {
  /** It has dealt with every event up to here. */
  readonly position: number;
  /** The log no longer has the event that it saw there. To go on would skip whatever has taken that one's place. */
  readonly isLost: boolean;
  readonly head: Head;
}

export interface NamedCheckpoint extends Checkpoint {
  readonly name: string;
}

// A table keeps a checkpoint in two columns: the position that is `reached`, and the `hash` of the event there.

/** The columns of a `Checkpoint`. */
export function checkpointSql(table: string): string {
  return `${table}.reached AS position, ${isLostSql(table)} AS "isLost", ${HEAD_SQL} AS head`;
}

export function isLostSql(table: string): string {
  return `NOT ${hasHeadSql(`${table}.reached`, `encode(${table}.hash, 'hex')`)}`;
}

/** For an UPDATE, which must also require `hasHeadSql` of the head under which the events were read. */
export function moveSql(position: string): string {
  return `reached = ${position}, hash = ${hashAtSql(position)}`;
}
