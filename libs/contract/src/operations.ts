export const PROJECTION_STATES = ['live', 'rebuilding', 'halted'] as const;

export interface ProjectionStatus {
  name: string;
  position: number;
  lag: number;
  state: (typeof PROJECTION_STATES)[number];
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
