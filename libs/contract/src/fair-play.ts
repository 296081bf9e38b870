import type { PlayerRef } from './player.js';
import type { Id, Integer } from './scalars.js';

/** The games of two players, from the side of the one who won more of them. */
export interface FairPlayPair {
  player: PlayerRef;
  opponent: PlayerRef;
  games: Integer;
  wins: Integer;
  /** Wins in which nobody dropped more than one disc over the length of a line: ten discs in all on 7x6x4. */
  shortWins: Integer;
  /** How much of the player's points in the period came from this opponent: from 0 to 1. */
  shareOfPoints: number;
}

export interface VoidedGames {
  games: readonly Id[];
}
