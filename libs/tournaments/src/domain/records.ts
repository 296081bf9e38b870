import { scoreOf } from './results.js';
import type { Entry, Pairing, Tournament } from './tournament.js';

/** One round, from a player's side. */
export interface PlayerRound {
  /** None, if they were not in the tournament then. */
  readonly pairing?: Pairing;
  readonly seat: 0 | 1;
  readonly opponent: string | null;
  readonly points: number;
}

export interface PlayerRecord extends Entry {
  readonly score: number;
  readonly rounds: readonly PlayerRound[];
}

const ABSENT: PlayerRound = { seat: 0, opponent: null, points: 0 };

/** The tournament by player, in the order of the entries. */
export function recordsOf({ entries, pairings }: Tournament): PlayerRecord[] {
  const byPlayer = pairings.map((round) => {
    const players = new Map<string | null, PlayerRound>();
    for (const pairing of round) {
      const score = scoreOf(pairing) ?? [0, 0];
      players.set(pairing.first, { pairing, seat: 0, opponent: pairing.second, points: score[0] });
      players.set(pairing.second, { pairing, seat: 1, opponent: pairing.first, points: score[1] });
    }
    return players;
  });
  return entries.map(({ playerId, withdrawn }) => {
    const rounds = byPlayer.map((round) => round.get(playerId) ?? ABSENT);
    return { playerId, withdrawn, rounds, score: sum(rounds.map(({ points }) => points)) };
  });
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
