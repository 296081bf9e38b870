import { scoreOf } from './results.js';
import type { Entry, Pairing, Tournament } from './tournament.js';

/** One round, from a player's side. */
export interface Turn {
  /** None, if they were not in the tournament then. */
  readonly pairing?: Pairing;
  readonly seat: 0 | 1;
  readonly opponent: string | null;
  readonly points: number;
}

export interface PlayerRecord extends Entry {
  readonly score: number;
  readonly turns: readonly Turn[];
}

const ABSENT: Turn = { seat: 0, opponent: null, points: 0 };

/** The tournament by player, in the order of the entries. */
export function recordsOf({ entries, pairings }: Tournament): PlayerRecord[] {
  const rounds = pairings.map((round) => {
    const turns = new Map<string | null, Turn>();
    for (const pairing of round) {
      const score = scoreOf(pairing) ?? [0, 0];
      turns.set(pairing.first, { pairing, seat: 0, opponent: pairing.second, points: score[0] });
      turns.set(pairing.second, { pairing, seat: 1, opponent: pairing.first, points: score[1] });
    }
    return turns;
  });
  return entries.map(({ playerId, withdrawn }) => {
    const turns = rounds.map((round) => round.get(playerId) ?? ABSENT);
    return { playerId, withdrawn, turns, score: sum(turns.map(({ points }) => points)) };
  });
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
