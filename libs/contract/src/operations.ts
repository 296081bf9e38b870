import type { Integer } from './scalars.js';

export interface ProjectionStatus {
  name: string;
  /** The last event that readers see. */
  position: Integer;
  /** How many events that is behind the head. */
  lag: Integer;
  state: 'live' | 'rebuilding' | 'halted';
  /** How far the new copy is, during a rebuild. */
  rebuildPosition: Integer | null;
  /** Why it is halted, for a person. Only admins get it. */
  reason?: string;
  /** It has seen events that the log has lost. A rebuild gives them up for good. */
  hasLostEvents?: boolean;
}

export interface ReactorStatus {
  name: string;
  /** The last event that it has dealt with. */
  position: Integer;
  /** How many events that is behind the head. */
  lag: Integer;
  state: 'live' | 'stuck';
}

export interface Head {
  /** How many events the log has. */
  position: Integer;
  /** The hash of the last, in lowercase hex. */
  hash: string;
}

export interface Liveness {
  status: 'ok';
}

export interface Readiness {
  /** `degraded` while a projection is halted, a reactor is stuck, or backups fail. Also, with empty lists, if slow reads keep the node from finding out. */
  status: 'ok' | 'degraded';
  projections: readonly ProjectionStatus[];
  reactors: readonly ReactorStatus[];
  /** The automatic ones, of the embedded database. */
  backups: 'ok' | 'failing' | 'off';
}

/** A head as people note it. */
export function headText({ position, hash }: Head): string {
  return `${position}:${hash}`;
}

/** The reverse of `headText`. */
export function readHead(text: string): Head | undefined {
  const [, position, hash] = /^(\d{1,15})\s*:\s*([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  return hash === undefined ? undefined : { position: Number(position), hash };
}
