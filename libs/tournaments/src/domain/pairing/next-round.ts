import { ADMIN } from '#principal';
import { seatsToFill } from '../bracket.js';
import type { NewPairing } from '../events.js';
import { pointsOfBye } from '../results.js';
import { canAdvance, roundToPair } from '../rounds.js';
import { activePlayers, type Tournament } from '../tournament.js';
import { bergerRound } from './round-robin.js';
import { pairSwiss } from './swiss.js';

/** Empty if no round can follow. Verify pairs every stored round again, so a change to what this gives needs a new edition of the rules. */
export function pairNextRound(tournament: Tournament): NewPairing[] {
  const { terms, rounds } = tournament;
  if (!canAdvance(tournament, ADMIN) || roundToPair(tournament) > Number(rounds)) return [];

  const active = new Set(activePlayers(tournament));
  const halvesFor = (playerId: string, points: number = terms.gamesPerPairing): number =>
    active.has(playerId) ? 2 * points : 0;

  return seatsOf(tournament).map((seats) => {
    const { first, second } = seats;
    if (!second) return { ...seats, halves: [halvesFor(first, pointsOfBye(terms)), 0] };
    return active.has(first) && active.has(second)
      ? seats
      : { ...seats, halves: [halvesFor(first), halvesFor(second)] };
  });
}

function seatsOf(tournament: Tournament): NewPairing[] {
  const { terms, entries, pairings } = tournament;
  const seeds = entries.map(({ playerId }) => playerId);
  switch (terms.format) {
    case 'round-robin':
      return bergerRound(seeds, pairings.length);
    case 'knockout':
      return seatsToFill(tournament, roundToPair(tournament));
    case 'swiss':
      return pairSwiss(tournament);
  }
}
