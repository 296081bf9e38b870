import type { TournamentTerms } from '#contract';
import { type Contribution, type PlayerRecord, type PlayerRound, stayedAway, sum } from './records.js';
import { isForfeit } from './results.js';

/** Only for edition 1, in which unplayed rounds count as in FIDE's Tie-Break Regulations of September 2023. */
export function contributionsOf2023(
  records: readonly PlayerRecord[],
  terms: TournamentTerms,
): (record: PlayerRecord) => Contribution[] {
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

  return ({ score, rounds }) =>
    rounds.flatMap((round): Contribution | [] => {
      const { pairing, opponent, points } = round;
      // For the player, an unplayed round is against a dummy who has their own score.
      if (isSwiss && (!pairing || !opponent || isForfeit(pairing)))
        return { strength: score, points, isVoluntary: isVoluntary(round) };
      const hasPlayed = opponent && pairing && (pairing.result ?? pairing.games[0]);
      return hasPlayed ? { strength: Number(strengths.get(opponent)), points, isVoluntary: false } : [];
    });
}
