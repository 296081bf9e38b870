export const PROJECTION_STATES = ['live', 'rebuilding', 'halted'] as const;

export interface ProjectionStatus {
  name: string;
  position: number;
  lag: number;
  state: (typeof PROJECTION_STATES)[number];
  /** How far the new copy is, during a rebuild. */
  rebuildPosition: number | null;
}

export interface Head {
  position: number;
  hash: string;
}

export interface Liveness {
  status: 'ok';
}

export interface Readiness {
  status: 'ok' | 'degraded';
  projections: readonly ProjectionStatus[];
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
