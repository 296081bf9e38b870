import type { TournamentTerms } from '#contract';
import { isForfeit, scoreOf } from './results.js';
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

/** What one round adds to a player's tie-breaks. */
export interface Contribution {
  readonly strength: number;
  readonly points: number;
  readonly isVoluntary: boolean;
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
  return entries.map((entry) =>
    withRounds(
      entry,
      byPlayer.map((round) => round.get(entry.playerId) ?? ABSENT),
    ),
  );
}

export function withRounds({ playerId, withdrawn }: Entry, rounds: readonly PlayerRound[]): PlayerRecord {
  return { playerId, withdrawn, rounds, score: sum(rounds.map(({ points }) => points)) };
}

/** As if they had never been paired with these. */
export function withoutOpponents(record: PlayerRecord, opponents: ReadonlySet<string | null>): PlayerRecord {
  return withRounds(
    record,
    record.rounds.map((round) => (opponents.has(round.opponent) ? ABSENT : round)),
  );
}

/** An absence, a forfeit that they lost, or a bye for less than its full points, which only they can have asked for. */
export function stayedAway(
  { pairing, opponent, points }: PlayerRound,
  { gamesPerPairing }: TournamentTerms,
): boolean {
  if (!pairing) return true;
  return opponent ? isForfeit(pairing) && points === 0 : points < gamesPerPairing;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
