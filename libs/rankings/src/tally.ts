import type { GameDrawn, GameWon } from '#games';
import { COLORS } from '#rules';

export type Outcome = GameWon | GameDrawn;

export interface Score {
  playerId: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
}

const POINTS = { wins: 3, draws: 1, losses: 0 };

/** What these games add to each player's standing. */
export function tally(outcomes: readonly Outcome[]): Score[] {
  const scores = new Map<string, Score>();

  for (const { type, data } of outcomes.filter((outcome) => outcome.data.rated)) {
    for (const color of COLORS) {
      const playerId = data.players[color];
      const column = type === 'GameDrawn' ? 'draws' : data.winner === color ? 'wins' : 'losses';
      const score = scores.get(playerId) ?? { playerId, points: 0, wins: 0, draws: 0, losses: 0 };
      score[column] += 1;
      score.points += POINTS[column];
      scores.set(playerId, score);
    }
  }
  return [...scores.values()];
}
