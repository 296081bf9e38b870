import { type Color, COLORS } from '#rules';

export interface Result extends Record<Color, string> {
  readonly winner: Color | null;
}

export interface Score {
  playerId: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
}

const POINTS = { wins: 3, draws: 1, losses: 0 };

/** What it does to each player's standing that some results begin to count, and others cease to. */
export function tally(added: readonly Result[], removed: readonly Result[] = []): Score[] {
  const scores = new Map<string, Score>();

  function count(result: Result, times: number): void {
    for (const color of COLORS) {
      const playerId = result[color];
      const column = result.winner === null ? 'draws' : result.winner === color ? 'wins' : 'losses';
      const score = scores.get(playerId) ?? { playerId, points: 0, wins: 0, draws: 0, losses: 0 };
      score[column] += times;
      score.points += times * POINTS[column];
      scores.set(playerId, score);
    }
  }
  for (const result of added) count(result, 1);
  for (const result of removed) count(result, -1);
  return [...scores.values()];
}
