import type { NewPairing } from '../events.js';
import { type PlayerRound, recordsOf } from '../records.js';
import type { Tournament } from '../tournament.js';
import { type Contender, swissRound } from './swiss-round.js';

/** The next round of a Swiss. It is empty if there can be none. */
export function pairSwiss(tournament: Tournament): NewPairing[] {
  return swissRound(
    recordsOf(tournament)
      .filter(({ withdrawn }) => !withdrawn)
      .map(({ playerId, score, rounds }) => ({ playerId, score, ...historyOf(rounds) })),
  );
}

function historyOf(rounds: readonly PlayerRound[]): Pick<Contender, 'met' | 'hasHadBye' | 'sides'> {
  const meetings = rounds.filter(({ opponent }) => opponent);
  return {
    met: new Set(meetings.map(({ opponent }) => String(opponent))),
    hasHadBye: rounds.some(({ pairing, opponent }) => pairing && !opponent),
    sides: meetings.map(({ seat }) => (seat === 0 ? 1 : -1)),
  };
}
