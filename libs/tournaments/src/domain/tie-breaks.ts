import {
  type Contribution,
  type PlayerRecord,
  type PlayerRound,
  stayedAway,
  sum,
  withRounds,
} from './records.js';
import { isFinished, isForfeit } from './results.js';
import { contributionsOf2023 } from './tie-breaks-2023.js';
import type { Tournament } from './tournament.js';

// Unplayed rounds count as in article 16 of FIDE's Tie-Break Regulations, in the edition of March 2026.

export interface TieBreaks {
  readonly buchholzCut1: number;
  readonly buchholz: number;
  readonly sonnebornBerger: number;
}

/** Gives a function from each of these records to its figures. */
export function tieBreaksAmong(
  records: readonly PlayerRecord[],
  tournament: Tournament,
): (record: PlayerRecord) => TieBreaks {
  const contributionsOf =
    tournament.rulesEdition === 1
      ? contributionsOf2023(records, tournament.terms)
      : contributionsAmong(records, tournament);

  return (record) => {
    const contributions = contributionsOf(record);
    const buchholz = sum(contributions.map(({ strength }) => strength));
    const sonnebornBerger = sum(contributions.map(({ strength, points }) => strength * points));
    return { buchholzCut1: buchholz - leastSignificant(contributions), buchholz, sonnebornBerger };
  };
}

function contributionsAmong(
  records: readonly PlayerRecord[],
  { terms, pairings }: Tournament,
): (record: PlayerRecord) => Contribution[] {
  // Where the pairings are fixed beforehand, a forfeit counts like any game, and a bye for nothing.
  const isSwiss = terms.format === 'swiss';
  const draw = terms.gamesPerPairing / 2;

  // A round's bye and its absences are known as soon as it is paired, and wait for its first result.
  const roundsHeld =
    1 +
    pairings.findLastIndex((round) => round.some((pairing) => pairing.second && isFinished(terms, pairing)));
  const isSettled = ({ pairing }: PlayerRound): boolean => !pairing || isFinished(terms, pairing);
  const settled = (record: PlayerRecord): PlayerRecord =>
    withRounds(record, record.rounds.slice(0, roundsHeld).filter(isSettled));

  /** For their opponents, the rounds after a player's last pairing are draws. */
  function strengthOf(record: PlayerRecord): number {
    const rounds = record.rounds.slice(0, roundsHeld);
    const until =
      1 + rounds.findLastIndex((round) => !isSwiss || round.opponent !== null || !stayedAway(round, terms));
    return settled(withRounds(record, rounds.slice(0, until))).score + draw * (roundsHeld - until);
  }
  const strengths = new Map<string | null, number>(
    records.map((record) => [record.playerId, strengthOf(record)]),
  );

  return (record) => {
    const { score, rounds } = settled(record);
    return rounds.flatMap((round): Contribution | [] => {
      const { pairing, opponent, points } = round;
      const strength = strengths.get(opponent) ?? draw * roundsHeld;
      if (pairing && opponent && !(isSwiss && isForfeit(pairing)))
        return { strength, points, isVoluntary: false };
      // For the player, an unplayed round is against a dummy who has their own score, up to that strength.
      return isSwiss
        ? { strength: Math.min(score, strength), points, isVoluntary: stayedAway(round, terms) }
        : [];
    });
  };
}

/** A round from which they stayed away is cut first. */
function leastSignificant(contributions: readonly Contribution[]): number {
  const voluntary = contributions.filter(({ isVoluntary }) => isVoluntary);
  const strengths = (voluntary.length > 0 ? voluntary : contributions).map(({ strength }) => strength);
  return strengths.length > 0 ? Math.min(...strengths) : 0;
}
