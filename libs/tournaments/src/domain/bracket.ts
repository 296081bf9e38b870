import type { PlayerRecord } from './records.js';
import { isFinished, winnerOf } from './results.js';
import type { Tournament } from './tournament.js';

/** The pairings say who went through, whatever has become of a result since. Nobody is out until they have lost. */
export function roundsSurvived({ terms, pairings }: Tournament, { playerId, rounds }: PlayerRecord): number {
  const reached = rounds.findLastIndex(({ pairing }) => pairing);
  const pairing = rounds[reached]?.pairing;
  const isOut =
    pairing &&
    (reached < pairings.length - 1 || (isFinished(terms, pairing) && winnerOf(pairing) !== playerId));
  return isOut ? reached : pairings.length;
}
