import type { Game } from '#client';

/** How many the players have dropped themselves. */
export function ownDiscsOf({ moves, openingDiscs }: Game): number {
  return moves.length - openingDiscs;
}
