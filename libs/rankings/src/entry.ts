import type { StoredFigures } from './figures.js';

export interface PlayerFigures extends StoredFigures {
  readonly id: string;
}

/** A player in a ranking, with the figure by which it is sorted. */
export interface Entry extends PlayerFigures {
  readonly score: number;
}

export function byRank(a: Pick<Entry, 'score' | 'id'>, b: Pick<Entry, 'score' | 'id'>): number {
  return b.score - a.score || Number(a.id > b.id) - Number(a.id < b.id);
}
