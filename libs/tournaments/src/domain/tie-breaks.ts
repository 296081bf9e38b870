import type { TournamentTerms } from '#contract';
import { type PlayerRecord, sum, type PlayerRound } from './records.js';
import { isForfeit } from './results.js';

// Unplayed rounds count as in article 16 of FIDE's Tie-Break Regulations, in the edition of September 2023.

export interface TieBreaks {
  readonly buchholzCut1: number;
  readonly buchholz: number;
  readonly sonnebornBerger: number;
}

/** What one round adds to a player's tie-breaks. */
interface Contribution {
  readonly strength: number;
  readonly points: number;
  readonly isVoluntary: boolean;
}

/** Gives a function from each of these records to its figures. */
export function tieBreaksAmong(
  records: readonly PlayerRecord[],
  terms: TournamentTerms,
): (record: PlayerRecord) => TieBreaks {
  // Where the pairings are fixed beforehand, a forfeit counts like any game, and a bye for nothing.
  const isSwiss = terms.format === 'swiss';
  const isVoluntary = (round: PlayerRound): boolean => isSwiss && stayedAway(round, terms);
  const strengths = new Map<string | null, number>(
    records.map(({ playerId, rounds }) => {
      // For their opponents, the rounds after which a player never came back are draws.
      const lastPresent = rounds.findLastIndex((round) => !isVoluntary(round));
      return [
        playerId,
        sum(rounds.map(({ points }, index) => (index > lastPresent ? terms.gamesPerPairing / 2 : points))),
      ];
    }),
  );

  return ({ score, rounds }) => {
    const contributions = rounds.flatMap((round): Contribution | [] => {
      const { pairing, opponent, points } = round;
      // For the player, an unplayed round is against a dummy who has their own score.
      if (isSwiss && (!pairing || !opponent || isForfeit(pairing)))
        return { strength: score, points, isVoluntary: isVoluntary(round) };
      const hasPlayed = opponent && pairing && (pairing.result ?? pairing.games[0]);
      return hasPlayed ? { strength: Number(strengths.get(opponent)), points, isVoluntary: false } : [];
    });
    const buchholz = sum(contributions.map(({ strength }) => strength));
    const sonnebornBerger = sum(contributions.map(({ strength, points }) => strength * points));
    return { buchholzCut1: buchholz - leastSignificant(contributions), buchholz, sonnebornBerger };
  };
}

/** An absence, a forfeit that they lost, or a bye for less than its full points, which only they can have asked for. */
function stayedAway(
  { pairing, opponent, points }: PlayerRound,
  { gamesPerPairing }: TournamentTerms,
): boolean {
  if (!pairing) return true;
  return opponent ? isForfeit(pairing) && points === 0 : points < gamesPerPairing;
}

/** A round from which they stayed away is cut first. */
function leastSignificant(contributions: readonly Contribution[]): number {
  const voluntary = contributions.filter(({ isVoluntary }) => isVoluntary);
  const strengths = (voluntary.length > 0 ? voluntary : contributions).map(({ strength }) => strength);
  return strengths.length > 0 ? Math.min(...strengths) : 0;
}
