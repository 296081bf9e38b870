import type { Page } from './page.js';
import type { PlayerRef } from './player.js';

export interface Standing {
  rank: number;
  player: PlayerRef;
  points: number;
  played: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface Ranking extends Page<Standing> {
  /** How many players are ranked, on all pages. */
  total: number;
}
