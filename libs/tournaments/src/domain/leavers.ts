import { type PlayerRecord, sum } from './records.js';
import { resultsOf } from './results.js';
import type { Tournament } from './tournament.js';

/** Those who have left a round robin with under half of their games played. They do not count in the others' standings. */
export function leaversAmong(
  records: readonly PlayerRecord[],
  { terms, rulesEdition, status }: Tournament,
): Set<string> {
  if (terms.format !== 'round-robin' || rulesEdition === 1) return new Set();

  function hasPlayedHalf({ rounds }: PlayerRecord): boolean {
    const pairings = rounds.flatMap(({ pairing }) => (pairing?.second ? pairing : []));
    // Their games include those to come, unless it was finished without them.
    const opponents = status === 'finished' ? pairings.length : records.length - 1;
    const played = sum(pairings.flatMap(resultsOf).flatMap(({ score, forfeit }) => (forfeit ? [] : score)));
    return 2 * played >= opponents * terms.gamesPerPairing;
  }
  return new Set(
    records.filter((record) => record.withdrawn && !hasPlayedHalf(record)).map(({ playerId }) => playerId),
  );
}
